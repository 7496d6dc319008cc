import GalleryColor

/// The HTML of a site.
extension Portfolio {
    typealias Writer = (ImagePath, [UInt8]) throws -> Void

    /// Passes each document to `write` after those that it links to, so that the site works at every moment.
    func forEachDocument(_ write: Writer) throws {
        for album in albums { try writePages(of: album, to: write) }
        for (path, html) in forwards.pages(forEachPicture: template.imprint.url != nil) {
            try write(path, Array(html.utf8))
        }
        guard hasOverview else { return }
        var overview = page(of: albums.map(\.cover), cover: siteCover)
        overview.place.covers = covers
        let figures = albums.map { album in
            var figure = figure(of: album.cover)
            if let picture = items[album.cover].picture { figure.content = .image(picture.coverImage) }
            return figure
        }
        try write(SiteFolder.index, html(of: overview, figures: figures, in: ""))
    }

    private func writePages(of album: Album, to write: Writer) throws {
        let address = album.entry.address
        let figures = album.members.map(figure)
        var page = page(of: album.members, cover: album.cover)
        if hasOverview {
            page.place.album = (album.entry.title, ImagePath(address).forURL + "/")
            page.place.ratios = figures.map { ($0.image?.ratio ?? 1).clamped(to: JustifiedRows.ratios) }
            // The top folder's introduction is on the overview, so with several albums it is not repeated.
            let own = album.entry.headings.last?.introduction ?? []
            page.introduction = own == template.introduction && albums.count > 1 ? [] : own
        }
        let shown = figures.indices.filter { figures[$0].link != nil }
        for (rank, place) in shown.enumerated() where template.imprint.url != nil {
            let neighbors = [rank - 1, rank + 1].map {
                shown.indices.contains($0) ? figures[shown[$0]].link : nil
            }
            guard let link = figures[place].link,
                let html = page.picturePage(
                    figures[place], at: place, neighbors: (neighbors[0], neighbors[1]))
            else { continue }
            try write(SiteFolder.page(link, in: address), Array(html.utf8))
        }
        try write(SiteFolder.page("index", in: address), html(of: page, figures: figures, in: address))
    }

    /// The index of the item whose picture is the link preview of the whole site.
    private var siteCover: Int {
        albums.map(\.cover).first { items[$0].picture?.image.isOrdinary == true } ?? albums[0].cover
    }

    /// Each album as the overview shows it, with the headings that go before it.
    private var covers: [GalleryPage.Cover] {
        let groupTitles = Set(
            albums.flatMap { album in
                album.entry.headings.indices.map { album.entry.headings[..<$0].map(\.title) }
            })
        var previous: [Heading] = []
        return albums.map { album in
            var groups = album.entry.headings
            // An album with albums below it joins their group. Its introduction stays on its own page.
            if let own = groups.popLast(), groupTitles.contains(album.entry.headings.map(\.title)) {
                groups.append(Heading(title: own.title))
            }
            defer { previous = groups }
            let shared = zip(previous, groups).prefix { $0.title == $1.title }.count
            return GalleryPage.Cover(
                title: album.entry.title, url: ImagePath(album.entry.address).forURL + "/index.html",
                size: album.members.count, opens: Array(groups.enumerated().dropFirst(shared)),
                endsGroup: shared < previous.count && shared == groups.count)
        }
    }

    private func figure(of member: Int) -> PageFigure {
        var figure = items[member].slide.figure { $0.picture.image }
        figure.link = entries[member].link
        return figure
    }

    private func page(of members: [Int], cover: Int) -> GalleryPage {
        var page = template
        page.records = members.map { items[$0].slide.record }
        page.place.isInSite = true
        page.place.preview = items[cover].picture?.preview?.inPage
        return page
    }

    private func html(of page: GalleryPage, figures: [PageFigure], in folder: String) -> [UInt8] {
        var page = page
        page.imprint.head = forwards.script(for: folder) + page.imprint.head
        var html: [UInt8] = []
        page.write(figure: { figures[$0] }, to: { html += $0.utf8 })
        return html
    }
}
