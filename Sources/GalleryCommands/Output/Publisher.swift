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
    /// Its request says which copies to make, if any.
    let analyzer: ImageAnalyzer
    let captions: TypedCaptions?
    let order: PictureOrder?
    let console: Console

    mutating func writeFile(to destination: ImagePath) throws {
        let links = analyzer.thumbnails == nil
        try console.writing(to: destination) { stream in
            guard !links else {
                return try write(
                    from: LinkedStore(analyzer: analyzer, pageFolder: destination.folder), to: stream)
            }
            let isFile = FileSystem.kind(of: destination) ?? .regular == .regular && destination != "-"
            let folder = isFile ? destination.folder : ImagePath(HostProcess.variable("TMPDIR") ?? "/tmp")
            try write(from: EmbeddedStore(analyzer: analyzer, spoolFolder: folder), to: stream)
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

    func writeSite(to destination: ImagePath, hasAlbums: Bool) throws {
        let folder = try SiteFolder(destination)
        if let own = gallery.files.compactMap({ $0 }).first(where: folder.owns) {
            throw UsageError(
                "'\(own)' is one of this site's own copies, which the run would remove; name the originals")
        }
        let site = try Site(folder: folder, analyzer: analyzer)
        do {
            try publish(site, at: destination, hasAlbums: hasAlbums)
        } catch {
            site.removeLeftovers()
            throw error
        }
    }

    private func publish(_ site: Site, at destination: ImagePath, hasAlbums: Bool) throws {
        let slides = try slides(in: site)
        let shown = slides.count { $0.problem == nil }
        guard shown > 0 else {
            throw CommandFailure("no picture could be read, so \(destination.forTerminal) was left as it was")
        }
        let albums = hasAlbums ? albums(of: slides) : [Album(name: "", slides: sorted(slides))]
        let left = try site.publish(albums, hasOverview: hasAlbums, as: page)
        let stored = slides.compactMap(\.stored)
        for file in stored.flatMap(\.changedFiles) {
            console.report("\(file): warning: it has changed since gallerybg wrote it, and is shown as it is")
        }
        for file in left {
            console.report(
                "\(file): warning: the site no longer shows it, but it is not as gallerybg wrote it, so it is still there; remove it yourself"
            )
        }
        let reused = stored.count { $0.isReused }
        console.report(
            "wrote \(destination.forTerminal) (pictures: \(shown - reused) new, \(reused) unchanged)")
    }

    private mutating func write(from store: some PictureStore, to stream: OutputStream) throws {
        let slides = sorted(try slides(in: store))
        page.records = slides.map(\.record)
        try page.write(figure: { try slides[$0].figure(from: store) }, to: stream.write)
    }

    /// In the order of their first pictures. A folder of which no picture can be read is no album.
    private func albums(of slides: [Slide<Site>]) -> [Album] {
        let files = gallery.files.map { $0 ?? "" }
        let folders = Dictionary(grouping: slides.indices) { files[$0].folder }
        let names = AlbumNames.names(of: files)
        let groups = folders.values.sorted { $0[0] < $1[0] }.filter {
            $0.contains { slides[$0].stored != nil }
        }
        return groups.map { Album(name: names[$0[0]], slides: sorted($0.map { slides[$0] })) }
    }

    private func sorted<Store>(_ slides: [Slide<Store>]) -> [Slide<Store>] {
        order?.sorted(slides, style: gallery.style) { ($0.record, $0.notes) } ?? slides
    }

    /// Reads every picture, and says what is wrong with any.
    private func slides<Store: PictureStore>(in store: Store) throws -> [Slide<Store>] {
        var slides: [Slide<Store>] = []
        try gallery.makePictures { page, cancellation in
            Result {
                try page.picture.map {
                    try Slide($0, saved: page.record, in: store, cancellation: cancellation)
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
        var records = slides.map(\.record)
        captions?.apply(to: &records, files: gallery.files, console: console)
        for index in slides.indices { slides[index].record = records[index] }
        return slides
    }
}
