import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords

/// The title, description, date and alt text that a page may publish with a picture.
struct Caption {
    /// The title, if there is one, and then the paragraphs of the description.
    private var paragraphs: [String] = []
    private var hasTitle: Bool = false
    /// The day that the picture was taken, such as 2024-05-01.
    private var date: String?
    private(set) var alt: String?
    /// The alt text that was given as such, and not taken from the caption or the file's name.
    private var ownAlt: String?

    init(of figure: PageFigure, record: ImageRecord, style: CaptionStyle) {
        // A picture that cannot be shown gets no caption.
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
            // An empty title hides the file's own caption. A description in the record still shows, unless it
            // is just the file's own, left in place by someone who has blanked the file's title.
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
    /// The paragraphs after the first, on one line.
    var description: String? { Self.joined(paragraphs.dropFirst())?.oneLine }

    /// The caption as metadata, from which the same caption can be made again.
    var published: PictureMetadata {
        var metadata = PictureMetadata()
        metadata.title = hasTitle ? title : nil
        metadata.description = Self.joined(paragraphs.dropFirst(hasTitle ? 1 : 0))
        metadata.alt = ownAlt
        metadata.taken = date.flatMap(CaptureTime.init)
        return metadata
    }

    /// The caption as HTML. Nil if it is empty.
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
