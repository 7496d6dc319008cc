import GalleryColor
import GalleryImaging

/// The documents of a site: one strip, or an overview and its albums.
struct Portfolio {
    /// Pictures that are shown together.
    private struct Album {
        /// Its folder's name, with those above it that tell it from the others.
        let name: ImagePath
        /// Places among the items, in the order of the page.
        let members: [Int]
        /// Where it is on the site. Empty for a strip.
        var folder: String = ""

        var title: String { name.description.split(separator: "/").joined(separator: " / ") }
    }

    /// The folders that a site has of its own, and one that servers treat apart.
    private static let reserved: Set<String> = [ThumbnailName.folder.description, "cgi-bin"]

    private let template: GalleryPage
    private let items: [SiteItem]
    private let hasOverview: Bool
    private var albums: [Album]
    /// One for each item.
    private var entries: [LedgerEntry]
    private let forwards: Forwards
    /// For the next run.
    let newLedger: Ledger

    init(
        _ items: [SiteItem], hasOverview: Bool, order: PictureOrder?, template: GalleryPage, ledger: Ledger
    ) {
        self.template = template
        self.items = items
        self.hasOverview = hasOverview
        albums = Self.groups(of: items, hasOverview: hasOverview).map { members in
            Album(
                name: items[members[0]].album,
                members: Self.sorted(members, of: items, by: order, style: template.style))
        }
        if hasOverview {
            let claims = albums.map { album in
                Addresses.Claim(
                    former: ledger.albumFolders[Addresses.mark(ofAlbum: album.name)],
                    wishes: Addresses.wishes(ofAlbum: album.name))
            }
            for (index, folder) in Addresses.assign(claims, avoiding: Self.reserved).enumerated() {
                albums[index].folder = folder
            }
        }
        entries = items.map { LedgerEntry(picture: $0.picture, album: "", marks: $0.marks) }
        for album in albums { Self.place(album, of: items, captions: template.captions, in: &entries) }
        forwards = Forwards(entries)
        let folders = hasOverview ? albums.map { (Addresses.mark(ofAlbum: $0.name), $0.folder) } : []
        newLedger = Ledger(
            entries: zip(entries, items).filter { $1.picture != nil || $1.isUnreadable }.map(\.0),
            albumFolders: Dictionary(folders) { first, _ in first })
    }

    /// The path of each document, from the site's folder.
    var paths: Set<ImagePath> {
        newLedger.pages.filter { template.imprint.url != nil || $0.name == SiteFolder.index }
    }

    /// Hands on each document after those that it links to, so that the site works at every moment.
    func forEachDocument(from site: Site, _ body: (ImagePath, [UInt8]) throws -> Void) throws {
        var covers: [(cover: GalleryPage.Cover, record: ImageRecord, figure: PageFigure)] = []
        for album in albums {
            let figures = try album.members.map { member in
                var figure = try items[member].slide.figure(from: site)
                figure.link = entries[member].link
                return figure
            }
            var page = page(of: album.members.map { items[$0].slide.record }, figures: figures)
            let path = ImagePath(album.folder).forURL + "/"
            page.place.album = hasOverview ? (album.title, path) : nil
            let shown = figures.indices.filter { figures[$0].link != nil }
            for (rank, place) in shown.enumerated() where template.imprint.url != nil {
                let neighbors = [rank - 1, rank + 1].map {
                    shown.indices.contains($0) ? figures[shown[$0]].link : nil
                }
                guard let link = figures[place].link,
                    let html = page.picturePage(
                        figures[place], at: place, neighbors: (neighbors[0], neighbors[1]))
                else { continue }
                try body(SiteFolder.page(link, in: album.folder), Array(html.utf8))
            }
            try body(
                SiteFolder.page("index", in: album.folder), html(of: page, figures: figures, in: album.folder)
            )
            guard hasOverview else { return }
            let first = Self.coverIndex(among: figures)
            let cover = GalleryPage.Cover(title: album.title, url: path + "index.html", size: figures.count)
            covers.append((cover, page.records[first], figures[first]))
        }
        let signposts = forwards.pages(
            besides: Set(albums.map(\.folder) + [""]), forEachPicture: template.imprint.url != nil)
        for (path, html) in signposts { try body(path, Array(html.utf8)) }
        var overview = page(of: covers.map(\.record), figures: covers.map(\.figure))
        overview.place.covers = covers.map(\.cover)
        try body(SiteFolder.index, html(of: overview, figures: covers.map(\.figure), in: ""))
    }

    /// In the order of their first pictures. A folder of which no picture can be shown is no album.
    private static func groups(of items: [SiteItem], hasOverview: Bool) -> [[Int]] {
        let shown = items.indices.filter { !items[$0].isFolder || items[$0].isKept }
        guard hasOverview else { return [shown] }
        let groups = Dictionary(grouping: shown) { [items[$0].file.folder, items[$0].album] }
        return groups.values.filter { $0.contains { items[$0].picture != nil } }.sorted { $0[0] < $1[0] }
    }

    /// The ledger lacks the name and the time that a kept picture was sorted by, so that goes back to its old place.
    private static func sorted(
        _ members: [Int], of items: [SiteItem], by order: PictureOrder?, style: GalleryStyle
    ) -> [Int] {
        guard let order else { return members }
        func rank(_ member: Int) -> Int { items[member].former?.rank ?? 0 }
        var sorted = order.sorted(members.filter { !items[$0].isKept }, style: style) { member in
            (items[member].slide.record, items[member].slide.metadata.taken)
        }
        for member in members.filter({ items[$0].isKept }).sorted(by: { rank($0) < rank($1) }) {
            sorted.insert(member, at: min(rank(member), sorted.count))
        }
        return sorted
    }

    /// Gives the entries of an album's pictures their links, places and words.
    private static func place(
        _ album: Album, of items: [SiteItem], captions: CaptionStyle, in entries: inout [LedgerEntry]
    ) {
        // A picture that has come from another album takes no link from one that has stayed.
        let pictures = album.members.filter { items[$0].picture != nil }
        let claimants =
            pictures.filter { items[$0].former?.folder == album.folder }
            + pictures.filter { items[$0].former?.folder != album.folder }
        let claims = claimants.map { member in
            let wishes = [
                items[member].marks.original, items[member].picture.map { Addresses.digest($0.key) },
            ]
            return Addresses.Claim(former: items[member].former?.link, wishes: wishes.compactMap { $0 })
        }
        for (member, link) in zip(claimants, Addresses.assign(claims, avoiding: ["index"])) {
            entries[member].link = link
            // A strip has no folders, so it forwards from none.
            guard let former = items[member].former, former.link == link, !album.folder.isEmpty else {
                continue
            }
            entries[member].formerFolders = (former.formerFolders + [former.folder]).filter {
                $0 != album.folder
            }
        }
        for (rank, member) in album.members.enumerated() {
            entries[member].album = album.name.description
            guard items[member].picture != nil else { continue }
            let slide = items[member].slide
            entries[member].folder = album.folder
            entries[member].rank = rank
            entries[member].caption =
                Caption(metadata: slide.metadata, record: slide.record, style: captions).published
        }
    }

    private func page(of records: [ImageRecord], figures: [PageFigure]) -> GalleryPage {
        var page = template
        page.records = records
        page.place.isInSite = true
        page.place.preview = figures[Self.coverIndex(among: figures)].image?.preview
        if hasOverview {
            page.place.ratios = figures.map { ($0.image?.ratio ?? 1).clamped(to: JustifiedRows.ratios) }
        }
        return page
    }

    /// The first photo of an ordinary shape, or else the first picture of any kind.
    private static func coverIndex(among figures: [PageFigure]) -> Int {
        let isOrdinary = { (figure: PageFigure) in
            figure.image.map { !$0.isCutout && (0.5...2).contains($0.ratio) } ?? false
        }
        return figures.firstIndex(where: isOrdinary) ?? figures.firstIndex { $0.image != nil } ?? 0
    }

    private func html(of page: GalleryPage, figures: [PageFigure], in folder: String) -> [UInt8] {
        var page = page
        page.imprint.head = forwards.script(for: folder) + page.imprint.head
        var html: [UInt8] = []
        page.write(figure: { figures[$0] }, to: { html += $0.utf8 })
        return html
    }
}
