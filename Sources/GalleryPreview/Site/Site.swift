import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// A gallery as a folder that can be uploaded. New pictures are written first, then each page is replaced in
/// one step, and only then is anything old removed. So the site works at every moment.
struct Site: PictureStore {
    struct Stored: Sendable {
        var picture: PublishedPicture
        /// Whether the picture's files were there already.
        var isReused: Bool = false
        /// The reused files that another program, such as an image optimizer, has changed.
        var changedFiles: [ImagePath] = []
    }

    let folder: SiteFolder
    private let analyzer: GalleryAnalyzer
    let ledger: Ledger
    /// When the last run wrote its ledger, by which time it had written or checked every picture.
    let ledgerTime: Int
    /// The pages that the site had when the run began.
    let oldPages: Set<ImagePath>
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
        // Copying or checking out a folder changes every stamp, so an unknown one falls back on the content.
        let key = try stamp.flatMap { ledger.keysOfStamps[$0] } ?? image.file.fingerprint()

        let settings = sizes.fingerprint(credits: try image.file.metadata().credits)
        let reused = ledger.pictures[key].flatMap { $0.settings == settings ? reuse($0) : nil }
        var measured = reused?.picture.measured.flatMap { $0.options == measuringOptions ? $0.record : nil }
        measured?.path = image.file.path
        var specs = reused == nil ? sizes.specs(for: image.header) : []
        // A dry run needs only the first thumbnail, whose placeholder identifies a new export.
        if folder.isDryRun { specs = Array(specs.prefix(1)) }
        let (record, thumbnails) = try analyzer.record(of: image, known: saved ?? measured, thumbnails: specs)

        var stored = try reused ?? write(thumbnails, key: key, settings: settings)
        stored.picture.stamp = stamp
        if saved == nil { stored.picture.measured = (measuringOptions, record) }
        return (record, stored)
    }

    /// The thumbnails of a cover that the overview needs besides the picture's own, if any.
    func crops(of input: ImageInput, publishedAs picture: PublishedPicture) throws -> [PublishedPicture.File]
    {
        let specs = sizes.coverSpecs(for: picture)
        guard !specs.isEmpty, !folder.isDryRun else { return [] }
        // If the original has changed since it was read, the browser crops the existing thumbnails instead.
        guard let image = try? OpenImage(input, analyzer.limits),
            (try? image.file.fingerprint()) == picture.key,
            let thumbnails = try? image.thumbnails(specs)
        else { return [] }
        // Nothing is enlarged, so two crops may have the same width. Only one of them is written.
        return try Dictionary(grouping: thumbnails, by: \.width).sorted { $0.key < $1.key }.map {
            try write($1[0])
        }
    }

    /// The picture files that the ledger lists, and if the folder has others, those that the pages show. A
    /// run may have been killed while writing pages, or the ledger may not have been kept.
    func listedPictures(andThoseIn pages: () -> Set<ImagePath>) -> Set<String> {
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

    /// Whether a file that has changed is still an undamaged image of the same width and height.
    private func isWholePicture(_ file: PublishedPicture.File) -> Bool {
        let record = folder.record(ofPicture: file.name)
        return record?.status == .ok && record?.width == file.width && record?.height == file.height
    }

    private func write(_ thumbnail: Thumbnail) throws -> PublishedPicture.File {
        let name = try folder.addPicture(
            thumbnail.data, width: thumbnail.width, fileExtension: thumbnail.format.fileExtension)
        return .init(name: name, width: thumbnail.width, height: thumbnail.height, size: thumbnail.data.count)
    }

    private func write(_ thumbnails: [Thumbnail], key: String, settings: String) throws -> Stored {
        var shown = thumbnails
        let preview = sizes.hasLinkPreviews && !folder.isDryRun ? shown.removeLast() : nil
        // Files are named by their content, so a link preview that equals a thumbnail shares its file.
        let picture = PublishedPicture(
            key: key, settings: settings, files: try shown.map(write), preview: try preview.map(write),
            placeholder: shown[0].placeholder, isCutout: shown.contains(where: \.hasAlpha))
        return Stored(picture: picture)
    }
}
