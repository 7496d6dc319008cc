import GalleryColor
import GalleryRecords

/// The title and introduction of an album, or of a group of albums.
struct Heading: Sendable {
    let title: String
    /// The introduction's paragraphs.
    var introduction: [String] = []
    /// Whether the title is from a `gallery.txt`, and not the folder's name.
    var isTyped: Bool = false

    var fields: FieldValue {
        FieldValue(object: [
            "title": .text(title), "typed": isTyped ? .flag(true) : nil,
            "introduction": introduction.isEmpty ? nil : .list(introduction.map(FieldValue.text)),
        ])
    }
}

extension Heading {
    init(fields: FieldValue) {
        title = fields["title"].typedText ?? ""
        introduction = fields["introduction"].texts
        isTyped = fields["typed"] == .flag(true)
    }
}

extension Curation {
    /// The headings of the groups that a folder's album is in, outermost first, and then the album's own.
    func headings(of folder: Location) -> [Heading] {
        (folder.lineage.dropLast().filter(isGroup) + [folder]).map { folder in
            let own = settings[folder]
            return Heading(
                title: own?.title ?? folder.name.description, introduction: own?.introduction ?? [],
                isTyped: own?.title != nil)
        }
    }
}
