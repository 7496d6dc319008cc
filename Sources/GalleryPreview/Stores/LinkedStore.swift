import GalleryColor
import GalleryImaging
import GallerySystem

/// Leaves pictures where they are, and refers to them from the page's folder.
package struct LinkedStore: PictureStore {
    private let analyzer: GalleryAnalyzer
    private let links: RelativeLinks

    package init(analyzer: GalleryAnalyzer, pageFolder: ImagePath) throws(SystemError) {
        self.analyzer = analyzer
        links = try RelativeLinks(from: pageFolder)
    }

    package func add(_ input: ImageInput, saved: ImageRecord?, cancellation: Cancellation) -> (
        Analysis, PageFigure.Image?
    ) {
        // A manifest may lack the size.
        let sized = saved?.width == nil ? nil : saved
        let analysis = analyzer.analysis(of: input, cancellation: cancellation) { request, _ in
            request.isMeasured = sized == nil
        }
        guard analysis.record.error == nil else { return (analysis, nil) }
        let record = sized ?? analysis.record
        let path = links.path(to: input.path)
        return (
            analysis, PageFigure.Image(linking: path, width: record.width ?? 1, height: record.height ?? 1)
        )
    }

    package func image(of stored: PageFigure.Image) -> PageFigure.Image { stored }
}
