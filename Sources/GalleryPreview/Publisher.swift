import GalleryColor
import GalleryImaging
import GalleryRecords
import GallerySystem

/// Puts a gallery's pictures into a store, and writes its page as one file or as a site. What its owner should hear of
/// joins the gallery's notices.
package struct Publisher {
    private let gallery: Gallery
    /// The page with all its settings, but no records yet.
    private let template: GalleryPage
    private let settings: PictureSettings
    private let captions: TypedCaptions?
    private let order: PictureOrder?

    package init(
        gallery: Gallery, template: GalleryPage, settings: PictureSettings, captions: TypedCaptions?,
        order: PictureOrder?
    ) {
        self.gallery = gallery
        self.template = template
        self.settings = settings
        self.captions = captions
        self.order = order
    }

    /// Writes one page that holds its pictures, which wait in `spoolFolder` meanwhile.
    package func writePage(spoolingIn spoolFolder: ImagePath, to write: (String) throws -> Void) throws {
        let store = try EmbeddedStore(
            analyzer: gallery.analyzer, settings: settings, spoolFolder: spoolFolder)
        _ = try writePage(from: store, to: write)
    }

    /// Writes one page that refers to the original files, from the folder that it is to be in.
    package func writePage(linkingFrom pageFolder: ImagePath, to write: (String) throws -> Void) throws {
        let records = try writePage(
            from: LinkedStore(analyzer: gallery.analyzer, pageFolder: pageFolder), to: write)
        let unshown = records.count { $0.format == "heic" || $0.format == "tiff" }
        if unshown > 0 {
            remark("warning: most browsers cannot show linked HEIC or TIFF files, and there are \(unshown)")
        }
    }

    package func writeSite(in folder: SiteFolder, hasAlbums: Bool) throws {
        let sizes = SiteSizes(settings, hasRows: hasAlbums, hasLinkPreviews: template.imprint.url != nil)
        let site = try Site(folder: folder, analyzer: gallery.analyzer, sizes: sizes)
        do {
            let items = try items(in: site, hasAlbums: hasAlbums)
            guard items.contains(where: { $0.slide.problem == nil }) else {
                throw GalleryFailure(
                    "no picture could be read, so \(folder.root.forTerminal) was left as it was")
            }
            let outcome = try site.publish(items, hasOverview: hasAlbums, order: order, as: template)
            note(outcome, at: folder.root)
        } catch {
            site.removeLeftovers()
            throw error
        }
    }

    /// Returns the records that the page has.
    private func writePage(from store: some PictureStore, to write: (String) throws -> Void) throws
        -> [ImageRecord]
    {
        let found = try slides(in: store, readsMetadata: template.captions != .name || order == .date)
        let slides = order?.sorted(found, style: gallery.style) { ($0.record, $0.metadata.taken) } ?? found
        var page = template
        page.records = slides.map(\.record)
        try page.write(figure: { try slides[$0].figure(from: store) }, to: write)
        return page.records
    }

    private func items(in site: Site, hasAlbums: Bool) throws -> [SiteItem] {
        let slides = try slides(in: site, readsMetadata: true)
        let files = gallery.files.map { $0 ?? "" }
        let albums = hasAlbums ? AlbumNames.names(of: files) : files.map { _ in "" }
        return slides.indices.map { SiteItem(slide: slides[$0], file: files[$0], album: albums[$0]) }
    }

    /// Puts every picture into the store, and gives it its typed captions.
    private func slides<Store: PictureStore>(in store: Store, readsMetadata: Bool) throws -> [Slide<Store>] {
        var slides: [Slide<Store>] = []
        try gallery.forEachPage { [limits = gallery.analyzer.limits] page, cancellation in
            Result {
                try Slide(
                    page, in: store, limits: limits, readsMetadata: readsMetadata, cancellation: cancellation)
            }
        } then: { place, result in
            var slide = try result.get()
            if gallery.pages[place].record == nil {
                gallery.notices.append(.problems(of: slide.record))
            } else if let problem = slide.problem {
                gallery.notices.append(.failure("\(slide.record.path.forTerminal): \(problem.message)"))
            }
            if let warning = slide.metadata.warning {
                remark("\(slide.record.path.forTerminal): warning: \(warning)")
            }
            // Words that `analyze` copied from a file give way to what the file says now.
            if template.captions != .name { slide.record = slide.record.withOnlyTypedWords }
            captions?.apply(to: &slide.record, at: place)
            slides.append(slide)
        }
        return slides
    }

    private func note(_ outcome: Site.Outcome, at root: ImagePath) {
        let stored = outcome.items.compactMap(\.slide.stored)
        for file in stored.flatMap(\.changedFiles) {
            remark("\(file): warning: it has changed since gallerybg wrote it, and is shown as it is")
        }
        let kept = Dictionary(grouping: outcome.items.filter(\.isKept), by: \.file)
        for (file, items) in kept.sorted(by: { $0.key.description < $1.key.description }) {
            remark("\(file): it stays on the site as it was published (pictures: \(items.count))")
        }
        gallery.notices += outcome.strays.map {
            .failure("\($0): the site no longer shows it, but it is still there; --overwrite removes it")
        }
        let shown = outcome.items.count { $0.slide.problem == nil }
        let reused = stored.count { $0.isReused }
        remark("wrote \(root.forTerminal) (pictures: \(shown - reused) new, \(reused) unchanged)")
    }

    private func remark(_ text: String) { gallery.notices.append(.remark(text)) }
}
