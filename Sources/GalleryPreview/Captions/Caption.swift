import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords

/// The words about a picture that a page may publish.
struct Caption {
    private(set) var title: String?
    /// Only if it says more than the title.
    private(set) var description: String?
    /// Such as 2024-05-01.
    private(set) var date: String?
    private(set) var alt: String?
    /// The alt text, unless it only repeats other words.
    private var ownAlt: String?

    init(of figure: PageFigure, record: ImageRecord, style: CaptionStyle) {
        // The words about a photo go when the photo does.
        if case .note = figure.content {
            self.init(metadata: PictureMetadata(), record: ImageRecord(path: "", color: nil), style: .none)
        } else {
            self.init(metadata: figure.metadata, record: record, style: style)
        }
    }

    init(metadata: PictureMetadata, record: ImageRecord, style: CaptionStyle) {
        ownAlt = record.alt?.oneLine ?? (style == .name ? nil : metadata.alt)
        alt = ownAlt ?? (style == .name ? record.path.name.description : nil)
        guard style == .title else { return }
        var described = (record.metadata.description ?? metadata.description)?.oneLine
        if record.hidesCaption {
            // An empty title withholds the file's own words. A description beside it shows, unless that is merely
            // the file's own, left standing by someone who has blanked the file's title.
            let isWithheld =
                record.metadata.description == nil
                || (metadata.title != nil && described == metadata.description)
            title = isWithheld || described == "" ? nil : described
            alt = alt ?? title
            return
        }
        if described == "" { described = nil }
        title = (record.title ?? metadata.title ?? described)?.oneLine
        description = described == title ? nil : described
        date = (record.metadata.taken.flatMap(CaptureTime.init) ?? metadata.taken).map {
            String($0.local.prefix(10))
        }
        alt = alt ?? described ?? title
    }

    /// The words as metadata that gives this caption again.
    var published: PictureMetadata {
        var metadata = PictureMetadata()
        metadata.title = title
        metadata.description = description
        metadata.alt = ownAlt
        metadata.taken = date.flatMap(CaptureTime.init)
        return metadata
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
