import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// Leaves pictures where they are, and refers to them from the page's folder.
struct LinkedStore: PictureStore {
    private let analyzer: GalleryAnalyzer
    private let links: RelativeLinks

    init(analyzer: GalleryAnalyzer, pageFolder: ImagePath) throws(SystemError) {
        self.analyzer = analyzer
        links = try RelativeLinks(from: pageFolder)
    }

    func add(_ image: OpenImage, saved: ImageRecord?) throws(ImageError) -> (
        record: ImageRecord, stored: PageFigure.Image
    ) {
        let record = try analyzer.record(of: image, known: saved, thumbnails: []).record
        let (width, height) = image.header.statedSize
        return (
            record, PageFigure.Image(linking: links.path(to: image.file.path), width: width, height: height)
        )
    }
}
