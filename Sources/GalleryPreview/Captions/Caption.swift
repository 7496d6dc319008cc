import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords

/// The words about a picture that a page may publish.
struct Caption {
    /// The title, if there is one, and then the paragraphs of the description.
    private var paragraphs: [String] = []
    private var hasTitle: Bool = false
    /// Such as 2024-05-01.
    private var date: String?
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
        let described = record.metadata.description ?? metadata.description ?? ""
        if record.hidesCaption {
            // An empty title withholds the file's own words. A description beside it shows, unless that is merely
            // the file's own, left standing by someone who has blanked the file's title.
            let isWithheld =
                record.metadata.description == nil
                || (metadata.title != nil && described.oneLine == metadata.description?.oneLine)
            if !isWithheld { paragraphs = described.paragraphs }
        } else {
            let title = (record.title ?? metadata.title)?.oneLine
            hasTitle = title != nil && title != described.oneLine
            paragraphs = (hasTitle ? [title ?? ""] : []) + described.paragraphs
            let taken = record.metadata.taken.flatMap(CaptureTime.init) ?? metadata.taken
            date = taken.map { String($0.local.prefix("2024-05-01".count)) }
        }
        alt = alt ?? published.description?.oneLine ?? title
    }

    /// The caption's first part. Without a title, that is the description's first paragraph.
    var title: String? { paragraphs.first?.oneLine }
    /// What stands below that.
    var description: String? { Self.joined(paragraphs.dropFirst())?.oneLine }

    /// The words as metadata that gives this caption again.
    var published: PictureMetadata {
        var metadata = PictureMetadata()
        metadata.title = hasTitle ? title : nil
        metadata.description = Self.joined(paragraphs.dropFirst(hasTitle ? 1 : 0))
        metadata.alt = ownAlt
        metadata.taken = date.flatMap(CaptureTime.init)
        return metadata
    }

    /// Nil if there is nothing to say.
    var html: String? {
        let texts = paragraphs.map { paragraph in
            paragraph.split(separator: "\n").map { String($0).forMarkup }.joined(separator: "<br>")
        }
        let below = texts.dropFirst() + (date.map { ["<time datetime=\"\($0)\">\($0)</time>"] } ?? [])
        let html = (texts.first ?? "") + below.map { "<small dir=\"auto\">\($0)</small>" }.joined()
        return html.isEmpty ? nil : html
    }

    private static func joined(_ paragraphs: ArraySlice<String>) -> String? {
        paragraphs.isEmpty ? nil : paragraphs.joined(separator: "\n\n")
    }
}
