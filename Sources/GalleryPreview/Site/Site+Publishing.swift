import GalleryColor
import GalleryImaging
import GallerySystem

/// What a site does once all of its pictures are in its folder.
extension Site {
    /// Writes the pages and the ledger, and removes the files that the site no longer needs.
    ///
    /// At least one item must be a color, or a picture that was read. `withheld` files must not be shown.
    func publish(
        _ inputs: [SiteItem], withheld: [ImagePath], curation: Curation, hasOverview: Bool,
        as template: GalleryPage
    ) throws -> SiteOutcome {
        var items = try recognized(inputs, withheld: withheld)
        let albums =
            hasOverview
            ? try albums(of: items, curation: curation, style: template.style)
            : [Album.strip(of: items, curation: curation, style: template.style)]
        if hasOverview { try cropCovers(of: albums, in: &items) }
        let portfolio = Portfolio(
            items, albums: albums, hasOverview: hasOverview, template: template,
            oldPicturePages: ledger.picturePages.filter { oldPages.contains($0.path) })

        let paths = portfolio.paths
        // Making the pictures may have taken long enough for someone to edit a page.
        let untouched = oldPages.filter { folder.status(of: $0)?.changed ?? .max <= ledgerTime }
        let doubtful = paths.union(oldPages).subtracting(untouched)
        try folder.checkAreOurs(doubtful)
        let oldPictures = listedPictures(andThoseIn: { oldPages })
        let unusedPages = oldPages.subtracting(paths)
        try portfolio.forEachDocument(folder.writeSealed)
        try folder.removePages(unusedPages)
        let newLedger = portfolio.newLedger
        let strays = try folder.removePictures(except: newLedger.pictureNames, listed: oldPictures)
        // The ledger is replaced last, since the old one must list the old files until they are gone.
        try folder.writeSealed(SiteFolder.ledger, content: newLedger.text)

        let edited = folder.isDryRun ? folder.edited(among: doubtful) : []
        let changes = SiteChanges(
            portfolio: portfolio, ledger: ledger, unused: unusedPages, edited: edited,
            isDryRun: folder.isDryRun)
        return SiteOutcome(portfolio: portfolio, changes: changes, strays: strays)
    }

    /// Matches the items to the ledger. Throws rather than risk removing an unreadable input's picture.
    private func recognized(_ items: [SiteItem], withheld: [ImagePath]) throws(GalleryFailure) -> [SiteItem] {
        let recognition = Recognition(of: items, in: ledger, withheld: withheld, lastRun: ledgerTime)
        let isInDoubt = recognition.hasUnexplainedLoss || (ledger.entries.isEmpty && !oldPages.isEmpty)
        if isInDoubt, !folder.overwrites, let unreadable = items.first(where: \.isUnreadable) {
            throw GalleryFailure(lines: [
                "\(folder.root) was left as it was, since nothing in it says what it shows of \(unreadable.file), which "
                    + "cannot be read; mend or remove that, or go on without it with --overwrite"
            ])
        }
        return recognition.result { $0.allFiles.allSatisfy { folder.status(ofPicture: $0.name) != nil } }
    }

    /// Groups the items into albums, with their addresses, in the order of the overview.
    private func albums(of items: [SiteItem], curation: Curation, style: GalleryStyle) throws(GalleryFailure)
        -> [Album]
    {
        var albums = Album.each(of: items, curation: curation, style: style)
        guard !albums.isEmpty else {
            throw GalleryFailure("--albums takes pictures, and the gallery has only colors")
        }
        for (index, former) in AlbumRecognition.formers(of: albums, items: items, in: ledger).enumerated() {
            albums[index].former = former
        }
        try AlbumAddresses(curation: curation, ledger: ledger).assign(to: &albums)
        return AlbumOrder(items: items, curation: curation, style: style).arranged(albums)
    }

    /// Makes crops for the covers that need them, and drops the crops of all other pictures.
    private func cropCovers(of albums: [Album], in items: inout [SiteItem]) throws {
        let covers = Set(albums.map(\.cover))
        for index in items.indices {
            guard let picture = items[index].picture else { continue }
            if !covers.contains(index) {
                items[index].slide.stored?.picture.crops = []
            } else if picture.crops.isEmpty, let input = items[index].input, !items[index].isKept {
                items[index].slide.stored?.picture.crops = try crops(of: input, publishedAs: picture)
            }
        }
    }
}
