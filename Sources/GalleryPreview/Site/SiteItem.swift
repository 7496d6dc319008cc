import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryRecords
import GallerySystem

/// One input of a site: a picture, a plain color, or something that could not be read.
struct SiteItem: Sendable {
    var slide: Slide<Site>
    let input: ImageInput?
    /// Where the input's file is. Nil for a color, and for standard input.
    let location: Location?
    /// The folder whose album the item is in, and that album's headings.
    let folder: Location
    let headings: [Heading]
    var marks: LedgerEntry.Marks
    /// The item's entry in the last run's ledger.
    var former: LedgerEntry?
    /// The published album that the item stays in, if its folder is unreadable.
    private(set) var keptAlbum: LedgerAlbum?
    /// Whether the input still exists, but cannot be read.
    let isUnreadable: Bool
    let isFolder: Bool
    /// The unreadable folder that the item is or is in, if any. Its `gallery.txt` may hold an unknown title.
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

    /// The input's path. Empty for a color.
    var file: ImagePath { input?.path ?? "" }
    var picture: PublishedPicture? { slide.stored?.picture }

    /// Whether the input is unreadable, and its published picture is shown instead.
    var isKept: Bool { isUnreadable && picture != nil }

    /// The item with the picture and caption that `entry` says were published. Typed captions still apply.
    func keeping(_ entry: LedgerEntry, in album: LedgerAlbum?) -> SiteItem {
        guard let picture = entry.picture else { return self }
        let given = slide.record
        var record =
            given.color == nil ? picture.measured?.record ?? ImageRecord(path: "", color: nil) : given
        record.path = isFolder ? "" : given.path
        record.title = given.title
        record.alt = given.alt
        record.metadata = given.metadata
        // An empty title hides the file's own description, which cannot be read. So only a description that
        // was already published stays.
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
