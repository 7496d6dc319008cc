import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords
import GallerySystem

/// One input of a site: a picture, a plain color, or something that could not be read.
struct SiteItem: Sendable {
    var slide: Slide<Site>
    let input: ImageInput?
    /// Nil for a color, and for standard input.
    let location: Location?
    /// The folder whose album it is in, and the headings of that.
    let folder: Location
    let headings: [Heading]
    var marks: LedgerEntry.Marks
    /// What it was in the site's last version.
    var former: LedgerEntry?
    /// The album that it stays in, if its folder cannot be looked into.
    private(set) var keptAlbum: LedgerAlbum?
    /// Whether it stands for something that is still there, but cannot be read now.
    let isUnreadable: Bool
    let isFolder: Bool
    /// The folder that it is or is in, if that cannot be looked into. Such a folder may have a title that nobody knows.
    let lockedFolder: Location?

    init(slide: Slide<Site>, page: Gallery.Page, curation: Curation) {
        let file = page.input?.path ?? ""
        self.slide = slide
        input = page.input
        // A link whose target is missing is still there: its disk may only be unplugged.
        isUnreadable = slide.problem != nil && !FileSystem.isGone(file)
        isFolder = isUnreadable && FileSystem.kind(of: file) == .folder
        marks = LedgerEntry.Marks(metadata: slide.metadata, file: file)

        location = curation.location(of: page)
        let parent = location?.parent ?? Location(file.folder, from: curation.current)
        lockedFolder =
            parent.lineage.first(where: curation.locked.contains) ?? (isFolder ? location ?? parent : nil)
        folder = lockedFolder?.parent ?? parent
        headings = curation.headings(of: folder)
    }

    /// Empty for a color.
    var file: ImagePath { input?.path ?? "" }
    var picture: PublishedPicture? { slide.stored?.picture }

    /// Whether it shows what the site had, in place of what cannot be read.
    var isKept: Bool { isUnreadable && picture != nil }

    /// The item with what an entry says was published of it. Words that are typed now still count.
    func keeping(_ entry: LedgerEntry, in album: LedgerAlbum?) -> SiteItem {
        guard let picture = entry.picture else { return self }
        let given = slide.record
        var record =
            given.color == nil ? picture.measured?.record ?? ImageRecord(path: "", color: nil) : given
        record.path = isFolder ? "" : given.path
        record.title = given.title
        record.alt = given.alt
        record.metadata = given.metadata
        // Only the file can say whether a description beside an empty title is its own, and so is to be withheld.
        if record.hidesCaption, record.metadata.description?.oneLine != entry.caption.description?.oneLine {
            record.metadata.description = nil
        }
        var item = self
        item.slide = Slide(
            record: record, metadata: entry.caption, stored: Site.Stored(picture: picture, isReused: true))
        item.former = entry
        item.marks = entry.marks
        if !isFolder { item.marks.inode = marks.inode }
        if lockedFolder != nil { item.keptAlbum = album }
        return item
    }
}
