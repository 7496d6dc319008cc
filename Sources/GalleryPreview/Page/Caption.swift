import GalleryColor
import GalleryImaging
import GalleryRecords

/// The words about a picture that a page may publish.
struct Caption {
    private(set) var title: String?
    /// Only if it says more than the title.
    private(set) var description: String?
    /// Such as 2024-05-01.
    private(set) var date: String?
    private(set) var alt: String?

    init(of figure: PageFigure, record: ImageRecord, style: CaptionStyle) {
        // The words about a photo go when the photo does.
        if case .note = figure.content { return }
        let notes = figure.notes
        alt = record.alt?.oneLine ?? (style == .name ? record.path.name.description : notes.alt)
        // An empty title withholds the file's own words too.
        guard style == .title, record.title?.oneLine != "" else { return }
        let described = (record.metadata.description ?? notes.description)?.oneLine
        title = (record.title ?? notes.title ?? described)?.oneLine
        description = described == title ? nil : described
        date = (record.metadata.taken.flatMap(CaptureTime.init) ?? notes.taken).map {
            String($0.local.prefix(10))
        }
        alt = alt ?? described ?? title
    }

    /// Nil if there is nothing to say.
    var html: String? {
        let more = [description?.forMarkup, date.map { "<time datetime=\"\($0)\">\($0)</time>" }].compactMap {
            $0
        }
        guard title != nil || !more.isEmpty else { return nil }
        return (title?.forMarkup ?? "") + more.map { "<small dir=\"auto\">\($0)</small>" }.joined()
    }
}
