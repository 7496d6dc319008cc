import GalleryColor
import GalleryImaging

/// Pictures that are shown together.
package struct Album: Sendable {
    /// Its folder's name, with those above it that tell it from the others.
    package let name: ImagePath
    package var slides: [Slide<Site>]

    package init(name: ImagePath, slides: [Slide<Site>]) {
        self.name = name
        self.slides = slides
    }

    var title: String { name.description.split(separator: "/").joined(separator: " / ") }
}

/// The documents of a site: one strip, or an overview and its albums.
struct Portfolio {
    /// The folders that a site has of its own, and one that servers treat apart.
    private static let reserved: Set<String> = [CopyName.folder.description, "cgi-bin"]

    private let template: GalleryPage
    private let albums: [Album]
    /// Each album's folder, or nil for a strip.
    private let folders: [String]?
    private let links: [[String?]]
    private(set) var addresses: Addresses

    init(_ albums: [Album], hasOverview: Bool, template: GalleryPage, ledger: Ledger) {
        var addresses = Addresses(remembered: ledger.addresses)
        let claims = albums.map { Addresses.claim(forAlbum: $0.name) }
        let folders = hasOverview ? addresses.assign(claims, avoiding: Self.reserved) : nil
        links = albums.indices.map { index in
            let slides = albums[index].slides
            let claims = slides.compactMap { slide in
                slide.stored.map {
                    Addresses.claim(
                        forPicture: $0.picture.key, taken: slide.notes.taken, inAlbum: folders?[index] ?? "")
                }
            }
            var links = addresses.assign(claims)[...]
            return slides.map { $0.stored == nil ? nil : links.popFirst() }
        }
        self.template = template
        self.albums = albums
        self.folders = folders
        self.addresses = addresses
    }

    /// The path of each document, from the site's folder.
    var paths: [ImagePath] {
        let parts = albums.indices.flatMap { index in
            let names = ["index"] + (template.imprint.url == nil ? [] : links[index].compactMap { $0 })
            return names.map { path(of: $0, inAlbum: index) }
        }
        return parts + (folders == nil ? [] : [SiteFolder.index])
    }

    /// Hands on each document after those that it links to, so that the site works at every moment.
    func forEachDocument(from site: Site, _ body: (ImagePath, [UInt8]) throws -> Void) throws {
        var covers: [(cover: GalleryPage.Cover, record: ImageRecord, figure: PageFigure)] = []
        for (index, album) in albums.enumerated() {
            var figures = try album.slides.map { try $0.figure(from: site) }
            for place in figures.indices { figures[place].link = links[index][place] }
            var page = page(of: album.slides.map(\.record), figures: figures)
            let path = folders.map { ImagePath($0[index]).forURL + "/" }
            page.place.album = path.map { (album.title, $0) }
            let shown = figures.indices.filter { figures[$0].link != nil }
            for (rank, place) in shown.enumerated() where template.imprint.url != nil {
                let neighbors = [rank - 1, rank + 1].map {
                    shown.indices.contains($0) ? figures[shown[$0]].link : nil
                }
                guard let link = figures[place].link,
                    let html = page.picturePage(
                        figures[place], at: place, neighbors: (neighbors[0], neighbors[1]))
                else { continue }
                try body(self.path(of: link, inAlbum: index), Array(html.utf8))
            }
            try body(self.path(of: "index", inAlbum: index), Self.html(of: page, figures: figures))
            guard let path else { return }
            let first = Self.coverIndex(among: figures)
            let cover = GalleryPage.Cover(title: album.title, url: path + "index.html", size: figures.count)
            covers.append((cover, page.records[first], figures[first]))
        }
        var overview = page(of: covers.map(\.record), figures: covers.map(\.figure))
        overview.place.covers = covers.map(\.cover)
        try body(SiteFolder.index, Self.html(of: overview, figures: covers.map(\.figure)))
    }

    private func path(of name: String, inAlbum index: Int) -> ImagePath {
        ImagePath((folders.map { $0[index] + "/" } ?? "") + name + ".html")
    }

    private func page(of records: [ImageRecord], figures: [PageFigure]) -> GalleryPage {
        var page = template
        page.records = records
        page.place.isInSite = true
        page.place.preview = figures[Self.coverIndex(among: figures)].image?.preview
        if folders != nil {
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

    private static func html(of page: GalleryPage, figures: [PageFigure]) -> [UInt8] {
        var html: [UInt8] = []
        page.write(figure: { figures[$0] }, to: { html += $0.utf8 })
        return html
    }
}
