import GalleryColor
import GalleryImaging
import GallerySystem

/// What the ledger remembers of one input of a run.
///
/// The ledger may be uploaded. So an entry holds only what the pages show anyway, hashes of what cannot be guessed,
/// and one byte of a hash of the capture time, which hundreds of seconds of any day share.
struct LedgerEntry: Sendable {
    /// Nil if the input could not be read, and the site had nothing of it.
    var picture: PublishedPicture?
    /// False in a ledger from version 1, which says nothing of an input that can no longer be read.
    var hasMarks: Bool = true
    /// The album's folder on the site, which is empty in a strip, and the folders that it was in before.
    var folder: String = ""
    var formerFolders: [String] = []
    var link: String?
    /// Its place on its page.
    var rank: Int = 0
    var isCover: Bool = false
    /// The words that were published with it.
    var caption = PictureMetadata()
    var marks = Marks()
    /// Version 1.2 kept a hash of the whole capture time. It is read, and never written.
    var wholeTimeMark: String?

    /// What a file can be known by, once its content has changed or cannot be read.
    struct Marks: Sendable {
        /// Of XMP's original document ID.
        var original: String?
        var time: String?
        /// Of its inode, and of that of the folder that it is in.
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
    /// Two hexadecimal digits.
    private static let timeLength: Int = 2

    init(metadata: PictureMetadata, file: ImagePath) {
        original = metadata.originalID.map(Addresses.digest)
        // A byte would all but give away a date that has no time of day.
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
