import GalleryColor
import GalleryImaging
import GallerySystem

/// What the ledger remembers of one input of a run.
///
/// The ledger may be uploaded. So an entry holds only what the pages show anyway, hashes of what cannot be
/// guessed, and one byte of a hash of the capture time, which hundreds of seconds of any day share.
struct LedgerEntry: Sendable {
    /// Nil if the input could not be read, and had not been published before.
    var picture: PublishedPicture?
    /// False in a ledger from version 1, which stored nothing to identify an unreadable input.
    var hasMarks: Bool = true
    /// The album's folder on the site (empty if the site has no albums), and the picture's earlier folders.
    var folder: String = ""
    var formerFolders: [String] = []
    var link: String?
    /// The picture's position on its page, from 0.
    var rank: Int = 0
    var isCover: Bool = false
    /// The title, description, alt text and date that were published with the picture.
    var caption = PictureMetadata()
    var marks = Marks()
    /// Version 1.2 kept a hash of the whole capture time. It is read, and never written.
    var wholeTimeMark: String?

    /// Hashes that identify a file after its content has changed or has become unreadable.
    struct Marks: Sendable {
        /// Hash of XMP's original document ID.
        var original: String?
        var time: String?
        /// Hashes of the file's inode, and of its folder's.
        var inode: String?
        var parent: String?
    }

    var fields: FieldValue {
        let own = FieldValue(object: [
            "folder": .text(folder),
            "formerFolders": formerFolders.isEmpty ? nil : .list(formerFolders.map(FieldValue.text)),
            "link": link.map(FieldValue.text), "rank": FieldValue(rank), "cover": isCover ? .flag(true) : nil,
            "title": caption.title.map(FieldValue.text),
            "description": caption.description.map(FieldValue.text),
            "alt": caption.alt.map(FieldValue.text), "date": caption.taken.map { .text($0.local) },
            "original": marks.original.map(FieldValue.text), "time": marks.time.map(FieldValue.text),
            "inode": marks.inode.map(FieldValue.text), "parent": marks.parent.map(FieldValue.text),
        ])
        return .object((picture?.fields.members ?? []) + own.members)
    }
}

extension LedgerEntry {
    init(fields: FieldValue) {
        picture = try? PublishedPicture(fields: fields)
        hasMarks = fields["rank"] != .null
        folder = fields["folder"].typedText.flatMap(Addresses.checked) ?? ""
        formerFolders = fields["formerFolders"].texts.map { Addresses.checked($0) ?? "" }
        link = fields["link"].typedText.flatMap(Addresses.checked)
        rank = max((try? fields["rank"].asCount()) ?? 0, 0)
        isCover = fields["cover"] == .flag(true)
        caption.title = fields["title"].typedText
        caption.description = fields["description"].typedText
        caption.alt = fields["alt"].typedText
        caption.taken = fields["date"].typedText.flatMap(CaptureTime.init)
        marks = Marks(
            original: fields["original"].typedText, time: fields["time"].typedText,
            inode: fields["inode"].typedText, parent: fields["parent"].typedText)
    }
}

extension LedgerEntry.Marks {
    /// How many hexadecimal digits of the capture time's hash are kept: one byte.
    private static let timeLength: Int = 2

    init(metadata: PictureMetadata, file: ImagePath) {
        original = metadata.originalID.map(Addresses.digest)
        // A date with no time of day is left out, since even one byte of its hash would nearly reveal it.
        let taken = metadata.taken.flatMap { $0.local.contains("T") ? $0.local : nil }
        time = taken.map { String(Addresses.digest($0).prefix(Self.timeLength)) }
        inode = Self.inode(of: file)
        parent = Self.inode(of: file.folder.appending("."))
    }

    static func inode(of file: ImagePath) -> String? {
        let status = try? FileSystem.status(of: file, followingLinks: false)
        return status.map { Addresses.digest(String($0.identity.y)) }
    }
}
