import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryOptions
import GalleryRecords
import GallerySystem

/// The pages that a command's GALLERY stands for. Images are measured only when their color is asked for.
struct Gallery {
    struct Page {
        /// Where the picture is. A page from `--colors` has none.
        var input: ImageInput?
        /// Nil until the page is measured.
        var record: ImageRecord?

        /// The picture to show. A saved record may have no path, or say that its file cannot be read.
        var picture: ImageInput? { record?.path.bytes.isEmpty == true || record?.error != nil ? nil : input }

        /// Whether it was found in a folder, and not named.
        var isFromFolder: Bool { if case .file = input { true } else { false } }
    }

    static let colors = Option.colorList(help: "Use these colors as the pages, instead of images.")
    static let style = Option<GalleryStyle>.choice(
        "style", "STYLE", help: "What stands behind a page (default: average).")

    static let explanation: String = """
        GALLERY is folders, images, a saved manifest, or --colors. Left out, it is the first of gallerybg.json, \
        images/, SampleImages/ and the current folder that holds a gallery.
        """

    private(set) var pages: [Page] = []
    /// The fields of its manifests that nothing reads.
    private(set) var unusedFields: Set<String> = []
    let analyzer: GalleryAnalyzer
    let style: GalleryStyle
    private let isRecursive: Bool
    private let jobs: Int
    private let wantedFields: [String]?
    private let console: Console

    /// With `needsOnlyColors`, the pages of a manifest have no paths and no words.
    init(_ invocation: Invocation, console: Console, needsOnlyColors: Bool = false) throws {
        style = invocation[Self.style] ?? .average
        wantedFields = needsOnlyColors ? SavedRecords.colorFields(and: style.extras) : nil
        analyzer = try invocation.makeAnalyzer(console: console, including: style.extras)
        isRecursive = invocation.has(MeasuringOptions.recursive) || invocation.has(SiteOptions.albums)
        jobs = invocation.jobs
        self.console = console
        if let colors = invocation[Self.colors] {
            guard invocation.operands.isEmpty else {
                throw UsageError("give either --colors or a gallery, not both")
            }
            pages = colors.map { Page(record: ImageRecord(path: ImagePath($0.hex), color: $0)) }
            return
        }
        if invocation.operands.isEmpty { pages = try defaultPages(invocation) }
        for operand in invocation.operands {
            let more = try pages(of: operand, invocation: invocation)
            pages = pages.isEmpty ? more : pages + more
        }
        guard !pages.isEmpty else {
            throw console.hasFailed ? AlreadyReported() : CommandFailure("the gallery has no pages")
        }
    }

    /// The files that the pages show.
    var files: [ImagePath?] { pages.map { $0.input?.path } }

    /// Runs `work` on every page in parallel, with progress on a terminal, and hands on the results in order.
    func makePictures<Output: Sendable>(
        _ work: @escaping @Sendable (Page, Cancellation) -> Output, then take: (Output) throws -> Void
    ) throws {
        // Pictures are large, so the workers stay only a little ahead of the writing.
        let batch = Batch(pages.makeIterator(), jobs: jobs, lookahead: 2 * jobs, work: work)
        let progress = ProgressBar(line: console.statusLine) { [count = pages.count] in count }
        defer { progress.finish() }
        while let output = batch.next() {
            try take(output)
            progress.advance()
        }
    }

    /// Puts the pages in an order, and reads no more of the pictures than that takes.
    mutating func sort(by order: PictureOrder?) throws {
        guard let order else { return }
        if order == .color { measure(Array(pages.indices)) }
        let metadata = order == .date ? try readNotes() : pages.map { _ in PictureMetadata() }
        let sorted = order.sorted(Array(zip(pages, metadata)), style: style) { page, metadata in
            (page.record ?? ImageRecord(path: page.input?.path ?? "", color: nil), metadata.taken)
        }
        pages = sorted.map(\.0)
    }

    /// Leaves out the photos of folders that are rated as rejected, and returns them. One that was named stays.
    mutating func removeRejected() throws -> [ImagePath] {
        let isRejected = try readNotes(if: \.isFromFolder).map(\.isRejected)
        let rejected = zip(files, isRejected).compactMap { $1 ? $0 : nil }
        for file in rejected { console.report("\(file): left out, since it is rated as rejected") }
        pages = zip(pages, isRejected).compactMap { $1 ? nil : $0 }
        guard !pages.isEmpty else { throw CommandFailure("the gallery has no pages") }
        return rejected
    }

    /// What each page's file says about its picture. It decodes none.
    private func readNotes(if isWanted: @escaping @Sendable (Page) -> Bool = { _ in true }) throws
        -> [PictureMetadata]
    {
        var metadata: [PictureMetadata] = []
        try makePictures { page, cancellation -> PictureMetadata? in
            guard isWanted(page) else { return nil }
            return page.picture.flatMap { input in
                try? ResourceGate.shared.run { try ImageFile(input, cancellation: cancellation).metadata() }
            }
        } then: {
            metadata.append($0 ?? PictureMetadata())
        }
        return metadata
    }

    mutating func allRecords() -> [ImageRecord] {
        measure(Array(pages.indices))
        return pages.compactMap(\.record)
    }

    /// Every page's color. Throws if no page has one.
    mutating func allColors() throws -> [SRGBColor?] {
        measure(Array(pages.indices))
        return try knownColors()
    }

    /// The colors that decide the background at `position`. The other pages may stay nil.
    mutating func colors(deciding position: PagePosition, loops: Bool) throws -> [SRGBColor?] {
        let first = position.page
        let last = position.fraction > 0 ? position.page + 1 : position.page
        measure(Set([first, last % pages.count]).sorted())
        // A page without a color borrows from its nearest neighbors that have one.
        for (start, step) in [(first, -1), (last, 1)] {
            for place in stride(from: start, to: start + step * pages.count, by: step) {
                guard loops || pages.indices.contains(place) else { break }
                let index = (place + pages.count) % pages.count
                measure([index])
                if pages[index].record?.color != nil { break }
            }
        }
        return try knownColors()
    }

    /// Throws unless one of the pages measured so far has a color.
    func checkHasColor() throws(CommandFailure) {
        guard pages.contains(where: { $0.record.flatMap(style.color) != nil }) else {
            throw CommandFailure("no page of the gallery has a color")
        }
    }

    private func knownColors() throws -> [SRGBColor?] {
        try checkHasColor()
        return pages.map { $0.record.flatMap(style.color) }
    }

    private mutating func measure(_ indices: [Int]) {
        let wanted = indices.filter { pages[$0].record == nil }
        guard !wanted.isEmpty else { return }
        let batch = analyzer.batch(for: wanted.compactMap { pages[$0].input }.makeIterator(), jobs: jobs)
        let progress = ProgressBar(line: console.statusLine) { wanted.count }
        defer { progress.finish() }
        for index in wanted {
            defer { progress.advance() }
            pages[index].record = batch.next()?.record
            pages[index].record.map(console.reportProblems)
        }
    }

    private mutating func pages(of operand: ImagePath, invocation: Invocation) throws -> [Page] {
        if operand != .unnamed {
            // A mistyped name would shift every later page, so it cannot pass as one unreadable picture.
            do { _ = try FileSystem.status(of: operand, followingLinks: false) } catch {
                throw CommandFailure("\(operand.forTerminal): \(error.cause(opening: operand))")
            }
        }
        guard operand.isManifest else {
            let inputs = OperandInputs(
                [operand], isRecursive: isRecursive, formats: analyzer.acceptedFormats,
                standardInput: console.input)
            defer { inputs.reportFindings(to: console) }
            return RawTwins.removed(from: Array(inputs), console: console).map { Page(input: $0) }
        }
        return try pages(
            of: try SavedRecords(file: operand, wanted: wantedFields), savedIn: operand,
            invocation: invocation)
    }

    private mutating func pages(of saved: SavedRecords, savedIn manifest: ImagePath, invocation: Invocation)
        throws(CommandFailure) -> [Page]
    {
        let records = saved.records
        unusedFields.formUnion(saved.unusedFields)
        let missing = style.extras.first { extra in
            records.contains { $0.color != nil && $0.extras.values[extra] == nil }
        }
        if let extra = missing {
            throw CommandFailure(
                "\(manifest.forTerminal): --style \(style.rawValue) needs a field that is missing; "
                    + "write the manifest again with 'gallerybg analyze --include \(extra.rawValue)'")
        }
        for option in MeasuringOptions.affectingColor where invocation.has(option) {
            console.report(
                "\(manifest.forTerminal): warning: --\(option.form.name) does not change saved colors")
        }
        guard wantedFields == nil else { return records.map { Page(record: $0) } }
        return records.map { record in
            var record = record
            // In CSV, an empty cell beside a description is a title that nobody gave. In JSON it hides the caption.
            if !saved.isCSV, record.hidesCaption { record.metadata.description = nil }
            // Paths are as they were given, so they may have been relative to the manifest's folder.
            let nearby = manifest.folder.appending(record.path)
            return Page(
                input: .named(.file(FileSystem.kind(of: nearby) == nil ? record.path : nearby)),
                record: record)
        }
    }

    private mutating func defaultPages(_ invocation: Invocation) throws -> [Page] {
        for place: ImagePath in ["gallerybg.json", "images/", "SampleImages/", "."] {
            guard let kind = FileSystem.kind(of: place) else { continue }
            let records = kind == .folder ? nil : try SavedRecords(file: place, wanted: wantedFields)
            let scan = FolderScan(place, recursive: isRecursive, formats: analyzer.acceptedFormats)
            guard records.map({ !$0.records.isEmpty }) ?? scan.contains(where: { _ in true }) else {
                continue
            }
            console.report("using \(place == "." ? "the images in this folder (.)" : place.description)")
            guard let records else { return try pages(of: place, invocation: invocation) }
            return try pages(of: records, savedIn: place, invocation: invocation)
        }
        throw UsageError(
            "no gallery in gallerybg.json, images/, SampleImages/ or this folder; name one, or give --colors")
    }
}
