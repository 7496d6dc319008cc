import GalleryColor
import GalleryImaging
import GalleryManifests
import GalleryOptions
import GalleryPreview
import GalleryRecords
import GallerySystem

/// Finds the pages that a command's GALLERY stands for.
struct GalleryArguments {
    private static let usualPlaces: [ImagePath] = ["gallerybg.json", "images/", "SampleImages/", "."]

    /// The fields in the gallery's manifests that nothing reads.
    private(set) var unusedFields: Set<String> = []

    /// The operands that are folders.
    private(set) var folders: [ImagePath] = []
    let isRecursive: Bool

    private let invocation: Invocation
    private let console: Console
    private let style: GalleryStyle
    private let wantedFields: [String]?

    /// With `needsOnlyColors`, the pages of a manifest have no paths and no captions.
    init(
        _ invocation: Invocation, console: Console, defaultStyle: GalleryStyle = .average,
        needsOnlyColors: Bool = false
    ) {
        self.invocation = invocation
        self.console = console
        style = invocation[PageOptions.style] ?? defaultStyle
        isRecursive = invocation.has(MeasuringOptions.recursive) || invocation.has(SiteOptions.albums)
        wantedFields = needsOnlyColors ? SavedRecords.colorFields(and: style.extras) : nil
    }

    /// Makes the gallery, whose progress and notices the console shows from then on.
    mutating func makeGallery() throws -> Gallery {
        let analyzer = try invocation.makeAnalyzer(console: console, including: style.extras)
        let pages = try pages()
        if pages.isEmpty, console.hasFailed { throw AlreadyReported() }
        let gallery = try Gallery(pages: pages, analyzer: analyzer, style: style, jobs: invocation.jobs)
        console.follow(gallery)
        return gallery
    }

    private mutating func pages() throws -> [Gallery.Page] {
        if let colors = invocation[PageOptions.colors] {
            guard invocation.operands.isEmpty else {
                throw UsageError("give either --colors or a gallery, not both")
            }
            return colors.map { Gallery.Page(record: ImageRecord(path: ImagePath($0.hex), color: $0)) }
        }
        guard !invocation.operands.isEmpty else { return try defaultPages() }
        var all: [Gallery.Page] = []
        for operand in invocation.operands {
            let more = try pages(of: operand)
            // This avoids copying the pages of a large manifest.
            all = all.isEmpty ? more : all + more
        }
        return all
    }

    private mutating func pages(of operand: ImagePath) throws -> [Gallery.Page] {
        if operand != .unnamed {
            // A mistyped name would shift every later page, so it cannot pass as one unreadable picture.
            do { _ = try FileSystem.status(of: operand, followingLinks: false) } catch {
                throw CommandFailure("\(operand.forTerminal): \(error.cause(opening: operand))")
            }
        }
        if operand.isManifest {
            return try pages(of: SavedRecords(file: operand, wanted: wantedFields), savedIn: operand)
        }
        if operand != .unnamed, FileSystem.kind(of: operand) == .folder { folders.append(operand) }
        let inputs = OperandInputs(
            [operand], isRecursive: isRecursive, formats: invocation.formats, standardInput: console.input)
        let found = Array(inputs)
        let shown = RawTwins.removed(from: found)
        if shown.count < found.count {
            console.report(
                "passed over raw files that have a JPEG of the same name (files: \(found.count - shown.count))"
            )
        }
        inputs.reportFindings(to: console)
        return shown.map(Gallery.Page.init)
    }

    private mutating func pages(of saved: SavedRecords, savedIn manifest: ImagePath) throws(CommandFailure)
        -> [Gallery.Page]
    {
        let records = saved.records
        unusedFields.formUnion(saved.unusedFields)
        let missing = style.extras.first { extra in
            records.contains { $0.color != nil && $0.extras.values[extra] == nil }
        }
        // Only an explicit --style needs its field. A default style falls back on each page's color.
        if let extra = missing, invocation.has(PageOptions.style) {
            throw CommandFailure(
                "\(manifest.forTerminal): --style \(style.rawValue) needs a field that is missing; "
                    + "write the manifest again with 'gallerybg analyze --include \(extra.rawValue)'")
        }
        for option in MeasuringOptions.affectingColor where invocation.has(option) {
            console.report(
                "\(manifest.forTerminal): warning: --\(option.form.name) does not change saved colors")
        }
        guard wantedFields == nil else { return records.map(Gallery.Page.init(record:)) }
        return records.map { Gallery.Page(record: $0, savedIn: manifest, isCSV: saved.isCSV) }
    }

    private mutating func defaultPages() throws -> [Gallery.Page] {
        for place in Self.usualPlaces {
            guard let kind = FileSystem.kind(of: place) else { continue }
            let saved = kind == .folder ? nil : try SavedRecords(file: place, wanted: wantedFields)
            let scan = FolderScan(place, recursive: isRecursive, formats: invocation.formats)
            guard saved.map({ !$0.records.isEmpty }) ?? scan.contains(where: { _ in true }) else { continue }
            console.report("using \(place == "." ? "the images in this folder (.)" : place.description)")
            guard let saved else { return try pages(of: place) }
            return try pages(of: saved, savedIn: place)
        }
        throw UsageError(
            "no gallery in gallerybg.json, images/, SampleImages/ or this folder; name one, or give --colors")
    }
}
