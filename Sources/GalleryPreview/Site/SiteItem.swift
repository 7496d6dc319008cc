import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords
import GallerySystem

/// One input of a site: a picture, a plain color, or something that could not be read.
struct SiteItem: Sendable {
    var slide: Slide<Site>
    /// Empty for a color.
    let file: ImagePath
    /// The name of its album, which is empty in a strip.
    var album: ImagePath
    var marks: LedgerEntry.Marks
    /// What it was in the site's last version.
    var former: LedgerEntry?
    /// Whether it stands for something that is still there, but cannot be read now.
    let isUnreadable: Bool
    let isFolder: Bool

    init(slide: Slide<Site>, file: ImagePath, album: ImagePath) {
        self.slide = slide
        self.file = file
        self.album = album
        // A link whose target is missing is still there: its disk may only be unplugged.
        isUnreadable = slide.problem != nil && !FileSystem.isGone(file)
        isFolder = isUnreadable && FileSystem.kind(of: file) == .folder
        let status = try? FileSystem.status(of: file, followingLinks: false)
        let parent = try? FileSystem.status(of: file.folder.appending("."))
        marks = LedgerEntry.Marks(metadata: slide.metadata, file: status, parent: parent)
    }

    var picture: PublishedPicture? { slide.stored?.picture }

    /// Whether it shows what the site had, in place of what cannot be read.
    var isKept: Bool { isUnreadable && picture != nil }

    /// The item with what an entry says was published of it. Words that are typed now still count.
    func keeping(_ entry: LedgerEntry) -> SiteItem {
        guard let picture = entry.picture else { return self }
        let given = slide.record
        var record =
            given.color == nil ? picture.measured?.record ?? ImageRecord(path: "", color: nil) : given
        record.path = isFolder ? "" : given.path
        record.title = given.title
        record.alt = given.alt
        record.metadata = given.metadata
        // Only the file can say whether a description beside an empty title is its own, and so is to be withheld.
        if record.hidesCaption, record.metadata.description?.oneLine != entry.caption.title {
            record.metadata.description = nil
        }
        var item = self
        item.slide = Slide(
            record: record, metadata: entry.caption, stored: Site.Stored(picture: picture, isReused: true))
        item.former = entry
        item.marks = entry.marks
        if isFolder { item.album = ImagePath(entry.album ?? "") } else { item.marks.inode = marks.inode }
        return item
    }
}
