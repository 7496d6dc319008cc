import GalleryColor
import GalleryImaging

/// The layout of a site: either one strip (a single page of all pictures), or an overview and its albums.
struct Portfolio {
    let template: GalleryPage
    let items: [SiteItem]
    let hasOverview: Bool
    /// The albums, in the order of the overview.
    let albums: [Album]
    /// One ledger entry for each item.
    let entries: [LedgerEntry]
    let forwards: Forwards
    /// The path of each document, relative to the site's folder.
    let paths: Set<ImagePath>
    /// The ledger to save for the next run.
    let newLedger: Ledger

    /// `oldPicturePages` are the pictures' own pages that the site had before this run.
    init(
        _ items: [SiteItem], albums: [Album], hasOverview: Bool, template: GalleryPage,
        oldPicturePages: [Ledger.PicturePage]
    ) {
        self.template = template
        self.items = items
        self.hasOverview = hasOverview
        self.albums = albums
        var entries = items.map { LedgerEntry(picture: $0.picture, marks: $0.marks) }
        for album in albums {
            Self.link(album, of: items, in: &entries)
            Self.place(album, of: items, captions: template.captions, in: &entries)
        }
        self.entries = entries

        var ledger = Ledger(
            entries: zip(entries, items).filter { $1.picture != nil || $1.isUnreadable }.map(\.0),
            albums: hasOverview ? albums.map(\.entry) : [])
        let hasPicturePages = template.imprint.url != nil
        let pages = ledger.pages.filter { hasPicturePages || $0.name == SiteFolder.index }
        // A removed album keeps no pages for its gone pictures, so its name leaves the site too.
        ledger.gone = oldPicturePages.filter {
            hasPicturePages && !pages.contains($0.path)
                && pages.contains(SiteFolder.page("index", in: $0.folder))
        }
        paths = pages.union(ledger.gone.map(\.path))
        newLedger = ledger
        forwards = Forwards(of: ledger)
    }

    /// Gives the entries of an album's pictures their links.
    private static func link(_ album: Album, of items: [SiteItem], in entries: inout [LedgerEntry]) {
        let address = album.entry.address
        // Links are assigned in the order of the inputs, so that sorting changes no link.
        let pictures = album.members.sorted().filter { items[$0].picture != nil }
        // A picture that has come from another album takes no link from one that has stayed.
        let hasStayed = { (member: Int) in
            items[member].former.map { album.entry.allAddresses.contains($0.folder) } ?? false
        }
        let claimants = pictures.filter(hasStayed) + pictures.filter { !hasStayed($0) }
        let claims = claimants.map { member in
            let wishes = [
                items[member].marks.original, items[member].picture.map { Addresses.digest($0.key) },
            ]
            return Addresses.Claim(former: items[member].former?.link, wishes: wishes.compactMap { $0 })
        }
        for (member, link) in zip(claimants, Addresses.assign(claims, avoiding: ["index"])) {
            entries[member].link = link
            guard let former = items[member].former, former.link == link else { continue }
            entries[member].formerFolders = (former.formerFolders + [former.folder]).filter { $0 != address }
        }
    }

    /// Fills in the folder, position, cover flag and caption in the entries of an album's members.
    private static func place(
        _ album: Album, of items: [SiteItem], captions: CaptionStyle, in entries: inout [LedgerEntry]
    ) {
        for (rank, member) in album.members.enumerated() {
            entries[member].folder = album.entry.address
            guard items[member].picture != nil else { continue }
            let slide = items[member].slide
            entries[member].rank = rank
            entries[member].isCover = member == album.cover
            entries[member].caption =
                Caption(metadata: slide.metadata, record: slide.record, style: captions).published
        }
    }
}
