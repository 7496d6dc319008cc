import GalleryColor
import GalleryImaging
import GallerySystem

/// Puts pictures inside the page. Its style needs every color before the first can be written, so they wait on disk.
package struct EmbeddedStore: PictureStore {
    package struct Stored: Sendable {
        /// The picture without its bytes, and where those are.
        fileprivate let copy: Thumbnail
        fileprivate let place: Range<Int>
        fileprivate let placeholder: String?
    }

    private let analyzer: GalleryAnalyzer
    private let spool: Monitor<Spool>

    package init(analyzer: GalleryAnalyzer, spoolFolder: ImagePath) throws(SystemError) {
        self.analyzer = analyzer
        spool = Monitor(try Spool(in: spoolFolder))
    }

    package func add(_ input: ImageInput, saved: ImageRecord?, cancellation: Cancellation) throws -> (
        Analysis, Stored?
    ) {
        var analysis = analyzer.analysis(of: input, cancellation: cancellation) { request, _ in
            request.isMeasured = saved == nil
        }
        guard var copy = analysis.record.thumbnails.popLast() else { return (analysis, nil) }
        let place = try spool.update { try $0.add(copy.data) }
        copy.data = []
        return (analysis, Stored(copy: copy, place: place, placeholder: analysis.placeholder))
    }

    package func image(of stored: Stored) throws -> PageFigure.Image {
        var copy = stored.copy
        copy.data = try spool.update { try $0.bytes(in: stored.place) }
        return PageFigure.Image(embedding: copy, placeholder: stored.placeholder)
    }
}
