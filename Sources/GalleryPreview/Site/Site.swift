import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// A gallery as a folder that can be uploaded. New pictures are written first, then each page is replaced in one
/// step, and only then is anything old removed. So the site works at every moment.
struct Site: PictureStore {
    struct Stored: Sendable {
        var picture: PublishedPicture
        /// Whether its files were there already.
        var isReused: Bool = false
        /// Those of them that someone else has changed, as an optimizer does.
        var changedFiles: [ImagePath] = []
    }

    /// What a run did that its owner must hear of.
    struct Outcome {
        /// The inputs as they were published.
        let items: [SiteItem]
        /// Unused pictures that are named like the site's own, but that nothing vouches for.
        let strays: [ImagePath]
    }

    private let folder: SiteFolder
    private let analyzer: GalleryAnalyzer
    private let ledger: Ledger
    /// When the last run wrote its ledger, by which time it had written or checked every picture.
    private let ledgerTime: Int
    /// The pages that the site had when the run began.
    private let oldPages: Set<ImagePath>
    private let sizes: SiteSizes
    private let measuringOptions: String

    /// Throws if someone has edited any of the site's pages.
    init(
        folder: SiteFolder, analyzer: GalleryAnalyzer, sizes: SiteSizes
    ) throws(GalleryFailure) {
        self.folder = folder
        self.analyzer = analyzer
        ledger = Ledger(folder.contents(of: SiteFolder.ledger) ?? [])
        oldPages = folder.pages(listed: ledger.pages)
        try folder.checkAreOurs(oldPages.union([SiteFolder.ledger]))
        ledgerTime = folder.status(of: SiteFolder.ledger)?.changed ?? .min
        self.sizes = sizes
        measuringOptions = ([analyzer.measuring.cacheKey] + analyzer.options.extras.map(\.rawValue)).joined(
            separator: " ")
        removeLeftovers()
    }

    /// Removes the pictures of a run that failed or was killed, which would keep a full disk full.
    func removeLeftovers() {
        let used = listedPictures(andThoseIn: { folder.pages(listed: oldPages) })
        _ = try? folder.removePictures(except: used, listed: [])
    }

    /// Writes a picture's files, unless they are there.
    func add(_ image: OpenImage, saved: ImageRecord?) throws -> (record: ImageRecord, stored: Stored) {
        let status = image.file.status
        status?.waitUntilChangesShow()
        let stamp = status.map { Fingerprint("\($0.size) \($0.stamp)".utf8).text }
        // Copying or checking out a folder changes every date, so in the end it goes by the content.
        let key = try stamp.flatMap { ledger.keysOfStamps[$0] } ?? image.file.fingerprint()

        let settings = sizes.fingerprint(credits: try image.file.metadata().credits)
        let reused = ledger.pictures[key].flatMap { $0.settings == settings ? reuse($0) : nil }
        var measured = reused?.picture.measured.flatMap { $0.options == measuringOptions ? $0.record : nil }
        measured?.path = image.file.path
        let specs = reused == nil ? sizes.specs(for: image.header) : []
        let (record, thumbnails) = try analyzer.record(of: image, known: saved ?? measured, thumbnails: specs)

        var stored = try reused ?? write(thumbnails, key: key, settings: settings)
        stored.picture.stamp = stamp
        if saved == nil { stored.picture.measured = (measuringOptions, record) }
        return (record, stored)
    }

    func image(of stored: Stored) -> PageFigure.Image { stored.picture.image }

    /// Puts the pages in place, and clears away what they no longer need.
    ///
    /// At least one item must be a color, or a picture that was read.
    func publish(
        _ inputs: [SiteItem], hasOverview: Bool, order: PictureOrder?,
        as template: GalleryPage
    ) throws -> Outcome {
        let items = try recognized(inputs)
        let portfolio = Portfolio(
            items, hasOverview: hasOverview, order: order, template: template,
            ledger: ledger)
        let paths = portfolio.paths
        // Making the pictures may have taken long enough for someone to edit a page.
        let untouched = oldPages.filter { folder.status(of: $0)?.changed ?? .max <= ledgerTime }
        try folder.checkAreOurs(paths.union(oldPages).subtracting(untouched))
        let oldPictures = listedPictures(andThoseIn: { oldPages })
        try portfolio.forEachDocument(from: self, folder.writeSealed)
        try folder.removePages(oldPages.subtracting(paths))
        let newLedger = portfolio.newLedger
        let strays = try folder.removePictures(except: newLedger.pictureNames, listed: oldPictures)
        // Until its files are gone, the old ledger must go on listing them.
        try folder.writeSealed(SiteFolder.ledger, content: newLedger.text)
        return Outcome(items: items, strays: strays)
    }

    /// Throws rather than remove what may have been published of an input that cannot be read now.
    private func recognized(_ items: [SiteItem]) throws(GalleryFailure) -> [SiteItem] {
        let recognition = Recognition(of: items, in: ledger)
        let isInDoubt = recognition.hasUnexplainedLoss || (ledger.entries.isEmpty && !oldPages.isEmpty)
        if isInDoubt, !folder.overwrites, let unreadable = items.first(where: \.isUnreadable) {
            throw GalleryFailure(lines: [
                "\(folder.root) was left as it was, since nothing in it says what it shows of \(unreadable.file), which "
                    + "cannot be read; mend or remove that, or go on without it with --overwrite"
            ])
        }
        return recognition.result { $0.allFiles.allSatisfy { folder.status(ofPicture: $0.name) != nil } }
    }

    /// The pages are asked too, since a run may have been killed among them, and the ledger need not have been kept.
    private func listedPictures(andThoseIn pages: () -> Set<ImagePath>) -> Set<String> {
        let listed = ledger.pictureNames
        return folder.pictureNames(besides: listed).isEmpty
            ? listed : listed.union(folder.pictures(in: pages()))
    }

    private func reuse(_ picture: PublishedPicture) -> Stored? {
        let changed = picture.allFiles.filter { !isUntouched($0) && !folder.hasPicture(named: $0.name) }
        guard changed.allSatisfy(isWholePicture) else { return nil }
        return Stored(
            picture: picture, isReused: true, changedFiles: changed.map { folder.path(ofPicture: $0.name) })
    }

    private func isUntouched(_ file: PublishedPicture.File) -> Bool {
        folder.status(ofPicture: file.name).map {
            $0.size == file.size && $0.changed <= ledgerTime
        } ?? false
    }

    /// Whether a file that has changed is still a sound picture of its size.
    private func isWholePicture(_ file: PublishedPicture.File) -> Bool {
        let record = folder.record(ofPicture: file.name)
        return record?.status == .ok && record?.width == file.width && record?.height == file.height
    }

    private func write(_ thumbnails: [Thumbnail], key: String, settings: String) throws -> Stored {
        func write(_ thumbnail: Thumbnail) throws -> PublishedPicture.File {
            let name = try folder.addPicture(
                thumbnail.data, width: thumbnail.width, fileExtension: thumbnail.format.fileExtension)
            return .init(
                name: name, width: thumbnail.width, height: thumbnail.height, size: thumbnail.data.count)
        }
        var shown = thumbnails
        let preview = sizes.hasLinkPreviews ? shown.removeLast() : nil
        // Where the page's own thumbnails are JPEG, one of them serves.
        let needsPreview = shown[0].format != .jpeg
        let picture = PublishedPicture(
            key: key, settings: settings, files: try shown.map(write),
            preview: needsPreview ? try preview.map(write) : nil,
            placeholder: shown[0].placeholder, isCutout: shown.contains(where: \.hasAlpha))
        return Stored(picture: picture)
    }
}
