import GalleryColor
import GalleryImaging
import GalleryRecords
import GallerySystem

/// Puts a gallery's pictures into a store, and writes its page as one file or as a site. Messages for the
/// owner are added to the gallery's notices.
package struct Publisher {
    private let gallery: Gallery
    /// The page with all its settings, but no records yet.
    private let template: GalleryPage
    private let settings: PictureSettings
    private let captions: TypedCaptions?
    private let curation: Curation

    package init(
        gallery: Gallery, template: GalleryPage, settings: PictureSettings, captions: TypedCaptions?,
        curation: Curation
    ) {
        self.gallery = gallery
        self.template = template
        self.settings = settings
        self.captions = captions
        self.curation = curation
    }

    /// Writes one page with its pictures embedded. They wait in a temporary file in `spoolFolder` meanwhile.
    package func writePage(spoolingIn spoolFolder: ImagePath, to write: (String) throws -> Void) throws {
        let store = try EmbeddedStore(
            analyzer: gallery.analyzer, settings: settings, spoolFolder: spoolFolder)
        _ = try writePage(from: store, showing: store.image, to: write)
    }

    /// Writes one page that links to the original files, by paths relative to `pageFolder`.
    package func writePage(linkingFrom pageFolder: ImagePath, to write: (String) throws -> Void) throws {
        let records = try writePage(
            from: LinkedStore(analyzer: gallery.analyzer, pageFolder: pageFolder), showing: { $0 }, to: write)
        let unshown = records.count { $0.format == "heic" || $0.format == "tiff" }
        if unshown > 0 {
            remark("warning: most browsers cannot show linked HEIC or TIFF files, and there are \(unshown)")
        }
    }

    /// Writes or updates a site. `withheld` are the hidden and rejected files that the gallery left out.
    package func writeSite(in folder: SiteFolder, hasAlbums: Bool, withheld: [ImagePath]) throws {
        let sizes = SiteSizes(settings, hasRows: hasAlbums, hasLinkPreviews: template.imprint.url != nil)
        let site = try Site(folder: folder, analyzer: gallery.analyzer, sizes: sizes)
        do {
            let items = try zip(slides(in: site, readsMetadata: true), gallery.pages).map {
                SiteItem(slide: $0, page: $1, curation: curation)
            }
            guard items.contains(where: { $0.slide.problem == nil }) else {
                throw GalleryFailure(
                    "no picture could be read, so \(folder.root.forTerminal) was left as it was")
            }
            let outcome = try site.publish(
                items, withheld: withheld, curation: curation, hasOverview: hasAlbums, as: template)
            gallery.notices += outcome.notices(of: site, curation: curation)
        } catch {
            site.removeLeftovers()
            throw error
        }
    }

    /// Writes one page from a store, and returns its records.
    private func writePage<Store: PictureStore>(
        from store: Store, showing image: (Store.Stored) throws -> PageFigure.Image,
        to write: (String) throws -> Void
    ) throws -> [ImageRecord] {
        let found = try slides(in: store, readsMetadata: template.captions != .name || curation.sortsByTime)
        let slides = curation.arranged(
            Array(zip(found, gallery.pages)), style: gallery.style, at: { curation.location(of: $0.1) },
            by: { $0.0.facts }
        ).map(\.0)
        var page = template
        page.records = slides.map(\.record)
        try page.write(figure: { try slides[$0].figure(showing: image) }, to: write)
        return page.records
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
            // Text that `analyze` copied from a file is dropped, so that the file's current metadata shows.
            if template.captions != .name { slide.record = slide.record.withOnlyTypedWords }
            captions?.apply(to: &slide.record, at: place)
            slides.append(slide)
        }
        return slides
    }

    private func remark(_ text: String) { gallery.notices.append(.remark(text)) }
}
