import GalleryColor
import GalleryImaging
import GallerySystem

/// Embeds pictures in the page. They wait in a temporary file, since the CSS before them needs every color.
struct EmbeddedStore: PictureStore {
    struct Stored: Sendable {
        /// The thumbnail without its bytes, and the range of those bytes in the temporary file.
        fileprivate let thumbnail: Thumbnail
        fileprivate let place: Range<Int>
    }

    private let analyzer: GalleryAnalyzer
    private var spec: ThumbnailSpec
    private let spool: Monitor<Spool>

    init(analyzer: GalleryAnalyzer, settings: PictureSettings, spoolFolder: ImagePath)
        throws(SystemError)
    {
        self.analyzer = analyzer
        spec = .rendition(longerSide: settings.longerSide ?? ThumbnailSpec.defaultShownSide)
        settings.apply(to: &spec.encoding)
        spool = Monitor(try Spool(in: spoolFolder))
    }

    func add(_ image: OpenImage, saved: ImageRecord?) throws -> (record: ImageRecord, stored: Stored) {
        let (record, thumbnails) = try analyzer.record(of: image, known: saved, thumbnails: [spec])
        var thumbnail = thumbnails[0]
        let place = try spool.update { try $0.add(thumbnail.data) }
        thumbnail.data = []
        return (record, Stored(thumbnail: thumbnail, place: place))
    }

    func image(of stored: Stored) throws -> PageFigure.Image {
        var thumbnail = stored.thumbnail
        thumbnail.data = try spool.update { try $0.bytes(in: stored.place) }
        return PageFigure.Image(embedding: thumbnail)
    }
}
