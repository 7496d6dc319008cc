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
    /// The alt text, unless it only repeats other words.
    private var ownAlt: String?

    init(of figure: PageFigure, record: ImageRecord, style: CaptionStyle) {
        // The words about a photo go when the photo does.
        if case .note = figure.content {
            self.init(notes: PictureNotes(), record: ImageRecord(path: "", color: nil), style: .none)
        } else {
            self.init(notes: figure.notes, record: record, style: style)
        }
    }

    init(notes: PictureNotes, record: ImageRecord, style: CaptionStyle) {
        ownAlt = record.alt?.oneLine ?? (style == .name ? nil : notes.alt)
        alt = ownAlt ?? (style == .name ? record.path.name.description : nil)
        guard style == .title else { return }
        var described = (record.metadata.description ?? notes.description)?.oneLine
        if record.hidesCaption {
            // An empty title withholds the file's own words. A description beside it shows, unless that is merely
            // the file's own, left standing by someone who has blanked the file's title.
            let isWithheld =
                record.metadata.description == nil || (notes.title != nil && described == notes.description)
            title = isWithheld || described == "" ? nil : described
            alt = alt ?? title
            return
        }
        if described == "" { described = nil }
        title = (record.title ?? notes.title ?? described)?.oneLine
        description = described == title ? nil : described
        date = (record.metadata.taken.flatMap(CaptureTime.init) ?? notes.taken).map {
            String($0.local.prefix(10))
        }
        alt = alt ?? described ?? title
    }

    /// The words as metadata that gives this caption again.
    var published: PictureNotes {
        var notes = PictureNotes()
        notes.title = title
        notes.description = description
        notes.alt = ownAlt
        notes.taken = date.flatMap(CaptureTime.init)
        return notes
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
