import GalleryColor
import GalleryImaging
import GalleryOptions
import GalleryPreview
import GallerySystem

/// Puts a gallery's pictures into a store, and writes its page as one file or as a site.
struct Publisher {
    let gallery: Gallery
    /// The page with all its settings, but no records yet.
    var page: GalleryPage
    let settings: PictureSettings
    let captions: TypedCaptions?
    let order: PictureOrder?
    let console: Console

    mutating func writeFile(to destination: ImagePath, links: Bool) throws {
        try console.writing(to: destination) { stream in
            guard !links else {
                return try write(
                    from: LinkedStore(analyzer: gallery.analyzer, pageFolder: destination.folder), to: stream)
            }
            let isFile = FileSystem.kind(of: destination) ?? .regular == .regular && destination != "-"
            let folder = isFile ? destination.folder : ImagePath(HostProcess.variable("TMPDIR") ?? "/tmp")
            try write(
                from: EmbeddedStore(analyzer: gallery.analyzer, settings: settings, spoolFolder: folder),
                to: stream)
        }
        let unshown = page.records.count { $0.format == "heic" || $0.format == "tiff" }
        if links, unshown > 0 {
            console.report(
                "warning: most browsers cannot show linked HEIC or TIFF files, and there are \(unshown)")
        }
        guard destination != "-" else { return }
        let mayMeanSite = destination.fileExtension == nil && FileSystem.kind(of: destination) == .regular
        console.report(
            "wrote \(destination.forTerminal)" + (mayMeanSite ? " as one file; a site's name ends in /" : ""))
    }

    func writeSite(to destination: ImagePath, hasAlbums: Bool, overwrites: Bool) throws {
        let folder = try SiteFolder(destination, overwrites: overwrites)
        if let own = gallery.files.compactMap({ $0 }).first(where: folder.owns) {
            throw UsageError(
                "'\(own)' is one of this site's own copies, which the run would remove; name the originals")
        }
        let site = try Site(
            folder: folder, analyzer: gallery.analyzer, settings: settings, hasRows: hasAlbums,
            hasLinkPreviews: page.imprint.url != nil)
        do {
            try publish(site, at: destination, hasAlbums: hasAlbums)
        } catch {
            site.removeLeftovers()
            throw error
        }
    }

    private func publish(_ site: Site, at destination: ImagePath, hasAlbums: Bool) throws {
        let slides = try slides(in: site)
        guard slides.contains(where: { $0.problem == nil }) else {
            throw CommandFailure("no picture could be read, so \(destination.forTerminal) was left as it was")
        }
        let files = gallery.files.map { $0 ?? "" }
        let albums = hasAlbums ? AlbumNames.names(of: files) : files.map { _ in "" }
        let items = slides.indices.map { SiteItem(slide: slides[$0], file: files[$0], album: albums[$0]) }
        let sort: Site.Order = { sorted($0, by: \.slide).map(\.place) }
        let outcome = try site.publish(
            items, hasOverview: hasAlbums, order: order == nil ? nil : sort, as: page)
        report(outcome, at: destination)
    }

    private func report(_ outcome: Site.Outcome, at destination: ImagePath) {
        let stored = outcome.items.compactMap(\.slide.stored)
        for file in stored.flatMap(\.changedFiles) {
            console.report("\(file): warning: it has changed since gallerybg wrote it, and is shown as it is")
        }
        let kept = Dictionary(grouping: outcome.items.filter(\.isKept), by: \.file)
        for (file, items) in kept.sorted(by: { $0.key.description < $1.key.description }) {
            console.report("\(file): it stays on the site as it was published (pictures: \(items.count))")
        }
        for file in outcome.strays {
            console.fail(
                "\(file): the site no longer shows it, but it is still there; --overwrite removes it")
        }
        let shown = outcome.items.count { $0.slide.problem == nil }
        let reused = stored.count { $0.isReused }
        console.report(
            "wrote \(destination.forTerminal) (pictures: \(shown - reused) new, \(reused) unchanged)")
    }

    private mutating func write(from store: some PictureStore, to stream: OutputStream) throws {
        let slides = sorted(try slides(in: store)) { $0 }
        page.records = slides.map(\.record)
        try page.write(figure: { try slides[$0].figure(from: store) }, to: stream.write)
    }

    private func sorted<Item, Store>(_ items: [Item], by slide: (Item) -> Slide<Store>) -> [Item] {
        order?.sorted(items, style: gallery.style) { (slide($0).record, slide($0).metadata.taken) } ?? items
    }

    /// Reads every picture, and says what is wrong with any.
    private func slides<Store: PictureStore>(in store: Store) throws -> [Slide<Store>] {
        var slides: [Slide<Store>] = []
        let limits = gallery.analyzer.limits
        let readsMetadata = store is Site || page.captions != .name || order == .date
        try gallery.makePictures { page, cancellation in
            Result {
                try page.picture.map {
                    try Slide(
                        $0, saved: page.record, in: store, limits: limits, readsMetadata: readsMetadata,
                        cancellation: cancellation)
                }
                    ?? page.record.map(Slide.init)
            }
        } then: { result in
            guard let slide = try result.get() else { return }
            if gallery.pages[slides.count].record == nil {
                console.reportProblems(of: slide.record)
            } else if let problem = slide.problem {
                console.fail("\(slide.record.path.forTerminal): \(problem.message)")
            }
            slides.append(slide)
        }
        for index in slides.indices {
            // Words that `analyze` copied from a file give way to what the file says now.
            if page.captions != .name { slides[index].record = slides[index].record.withOnlyTypedWords }
            captions?.apply(to: &slides[index].record, at: index)
        }
        return slides
    }
}
