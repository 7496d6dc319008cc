import GalleryCodecs
import GalleryColor
import GalleryImaging
import GalleryRecords
import GallerySystem

/// A gallery as a folder that can be uploaded. New pictures are written first, then the page is replaced in one
/// step, and only then are old pictures removed. So the site works at every moment.
package struct Site: Sendable {
    /// One page, ready to be written.
    package struct Page: Sendable {
        package let record: ImageRecord
        /// Why it has no picture.
        package var problem: ImageError?
        /// Whether its picture's files were there already.
        package var isReused: Bool = false
        fileprivate var picture: PublishedPicture?
        fileprivate var notes = PictureNotes()

        package init(record: ImageRecord, problem: ImageError?) {
            self.record = record
            self.problem = problem
        }
    }

    /// Raise this whenever a change gives some picture other files, so that sites make them again.
    private static let pictureVersion: Int = 1

    private let folder: SiteFolder
    private let analyzer: ImageAnalyzer
    private let plan: RenditionPlan
    /// What the last run made, by key.
    private var known: [String: PublishedPicture] = [:]

    package init(folder: SiteFolder, analyzer: ImageAnalyzer, plan: RenditionPlan) throws(SiteFolder.Failure)
    {
        self.folder = folder
        self.analyzer = analyzer
        self.plan = plan
        var ledger = JSONReader(try folder.read(.ledger) ?? [])
        while let picture = try? PublishedPicture(fields: ledger.value()) { known[picture.key] = picture }
    }

    /// Writes a picture's files, unless they are there. `saved` is its record from a manifest. Any thread may call it.
    package func page(for input: ImageInput, saved: ImageRecord?, cancellation: Cancellation) throws -> Page {
        do {
            let key = try key(of: input, cancellation: cancellation)
            let notes = PictureNotes(of: input)
            var page =
                try reusedPage(key: key, input: input, saved: saved, cancellation: cancellation)
                ?? newPage(key: key, input: input, saved: saved, notes: notes, cancellation: cancellation)
            page.notes = notes
            return page
        } catch let error as ImageError {
            return Page(record: saved ?? ImageRecord(path: input.path, error: error), problem: error)
        }
    }

    /// Puts the page in place, and clears away what it no longer needs.
    package func publish(_ pages: [Page], as document: GalleryPage) throws(SiteFolder.Failure) {
        var html: [UInt8] = []
        document.write(figure: { Self.figure(of: pages[$0]) }, to: { html += $0.utf8 })
        let pictures = pages.compactMap(\.picture)
        try folder.write(.ledger, content: pictures.flatMap { Array(($0.fields.json + "\n").utf8) })
        try folder.write(.page, content: html)
        folder.removePictures(except: Set(pictures.flatMap(\.files).map(\.name)))
    }

    private static func figure(of page: Page) -> PageFigure {
        if let problem = page.problem { return PageFigure(problem: problem) }
        var figure = PageFigure(content: page.picture.map { .image($0.image) } ?? .blank)
        figure.notes = page.notes
        return figure
    }

    /// It goes by the content, since copying or checking out a folder changes every date.
    private func key(of input: ImageInput, cancellation: Cancellation) throws(ImageError) -> String {
        try input.withSource(cancellation: cancellation) { source in
            let settings = [Self.pictureVersion, plan.longestSide, plan.quality, plan.phoneBytes]
            var fingerprint = Fingerprint(settings.description.utf8)
            for piece in source.pieces(of: 0..<source.size) { fingerprint.add(piece) }
            return fingerprint.text
        }
    }

    private var measuringOptions: String {
        ([analyzer.optionsKey] + analyzer.options.extraDefinitions.map(\.extra.rawValue)).joined(
            separator: " ")
    }

    private func reusedPage(key: String, input: ImageInput, saved: ImageRecord?, cancellation: Cancellation)
        -> Page?
    {
        guard var picture = known[key], picture.files.allSatisfy({ folder.hasPicture(named: $0.name) }) else {
            return nil
        }
        let kept = picture.measured?.options == measuringOptions ? picture.measured?.record : nil
        var record = saved ?? kept ?? analyzer.record(for: input, cancellation: cancellation)
        guard record.error == nil else { return nil }
        if saved == nil {
            record.path = input.path
            picture.measured = (measuringOptions, record)
        }
        var page = Page(record: record, problem: nil)
        page.picture = picture
        page.isReused = true
        return page
    }

    private func newPage(
        key: String, input: ImageInput, saved: ImageRecord?, notes: PictureNotes, cancellation: Cancellation
    ) throws -> Page {
        let (record, renditions) = try analyzer.recordAndRenditions(
            of: input, saved: saved, plan: plan, cancellation: cancellation)
        let files = try renditions.map { copy in
            let name = try folder.addPicture(
                notes.crediting(copy), width: copy.width, fileExtension: copy.hasTransparency ? "png" : "jpg")
            return PublishedPicture.File(name: name, width: copy.width, height: copy.height)
        }
        var page = Page(record: record, problem: nil)
        page.picture = PublishedPicture(
            key: key, files: files, placeholder: renditions[0].placeholder,
            measured: saved == nil ? (measuringOptions, record) : nil)
        return page
    }
}
