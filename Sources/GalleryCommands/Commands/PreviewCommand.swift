import GalleryColor
import GalleryImaging
import GalleryMotion
import GalleryPreview
import GallerySystem

private let output = Option.file(
    "output", letter: "o", help: "The HTML file to write, or - for standard output.")
private let transition = Option<PageTransition>.text(
    "transition", "NAME", expecting: "fade, checkerboard, wipe, \(MotionOptions.wipeNames)",
    help: "fade (the default), checkerboard, or a wipe: \(MotionOptions.wipeNames)."
) { name in
    let named: [String: PageTransition] = [
        "fade": .fade, "checkerboard": .checkerboard(Checkerboard(rows: 5, columns: 8)),
        "wipe": .wipe(.rightToLeft),
    ]
    return named[name.lowercased()] ?? MotionOptions.wipe(named: name).map(PageTransition.wipe)
}
private let logo = Option.file("logo", help: "A one-color SVG icon that draws itself as the page opens.")
private let link = Option.flag(
    "link", help: "Refer to the original files and load them lazily, instead of embedding copies.")
private let title = Option<String>.text(
    "title", "TEXT", expecting: "text", help: "The title of the page (default: Gallery)."
) { $0 }

extension Command {
    static let preview = Command(
        name: "preview", summary: "Write a gallery page whose background follows the scroll.",
        synopsis: "[GALLERY] -o FILE.html [OPTIONS]",
        details: [
            Gallery.explanation,
            "The page works from disk with no network. Pictures are embedded upright, in sRGB, at most 2048 pixels a side, and with no metadata.",
        ],
        options: [output, Gallery.space, transition, logo, link, title, Gallery.colors]
            + MeasuringOptions.all,
        examples: [
            ("images/ -o gallery.html", "A page with the pictures inside it."),
            (
                "images/ -o gallery.html --transition circle --link",
                "A circle wipe, and links to the originals."
            ),
        ],
        run: runPreview)
}

private func runPreview(_ invocation: Invocation, console: Console) throws {
    let destination = try invocation.require(output)
    try destination.requireExtension("html", "htm")
    try invocation.checkStandardInput(isUsedByOption: false)
    guard !invocation.has(link) || !invocation.operands.contains("-") else {
        throw UsageError("--link cannot refer to standard input")
    }
    let icon = try invocation[logo].map(SVGIcon.init(file:))
    var gallery = try Gallery(invocation, console: console)
    try OutputGuard(invocation, inputs: gallery.files + [invocation[logo]]).check(destination)
    let page = GalleryPage(
        title: invocation[title] ?? "Gallery", records: gallery.allRecords(),
        space: invocation[Gallery.space] ?? .srgb,
        transition: invocation[transition] ?? .fade, logo: icon)

    try console.writing(to: destination) { stream in
        let links = invocation.has(link) ? try RelativeLinks(from: destination.folder) : nil
        let analyzer = gallery.analyzer
        let count = gallery.pages.count
        // Pictures are large, so the workers stay only a little ahead of the writing.
        let pool = OrderedPool(
            jobs: invocation.jobs, inputs: gallery.pages.makeIterator(), lookahead: 2 * invocation.jobs
        ) { page, cancellation in
            Result { () throws(ImageError) in
                try picture(for: page, links: links, analyzer: analyzer, cancellation: cancellation)
            }
        }
        let progress = ProgressBar(line: console.statusLine) { count }
        defer { progress.finish() }
        func nextPicture(_ index: Int) -> GalleryPage.Picture {
            progress.advance()
            do {
                return try pool.next()?.get() ?? .blank
            } catch {
                if gallery.pages[index].record?.error == nil || !console.hasFailed {
                    console.fail("\(page.records[index].path.forTerminal): \(error.message)")
                }
                return .note(error.message.prefix(1).uppercased() + error.message.dropFirst() + ".")
            }
        }
        try page.write(picture: nextPicture, to: stream.write)
    }
    let unshown = page.records.count { $0.format == "heic" || $0.format == "tiff" }
    if invocation.has(link), unshown > 0 {
        console.report(
            "warning: most browsers cannot show linked HEIC or TIFF files, and there are \(unshown)")
    }
    if destination != "-" { console.report("wrote \(destination.forTerminal)") }
}

/// A page's picture: a link if there are `links`, and otherwise a copy.
private func picture(
    for page: Gallery.Page, links: RelativeLinks?, analyzer: ImageAnalyzer, cancellation: Cancellation
)
    throws(ImageError) -> GalleryPage.Picture
{
    guard let input = page.input, let saved = page.record, !saved.path.bytes.isEmpty else { return .blank }
    if let error = saved.error { throw error }
    guard let links else { return .embedded(try analyzer.rendition(of: input, cancellation: cancellation)) }
    // A manifest may lack the size, or have outlived the file.
    let record =
        saved.width != nil && FileSystem.kind(of: input.path) != nil
        ? saved : try analyzer.analyze(file: input.path)
    return .linked(links.path(to: input.path), width: record.width ?? 1, height: record.height ?? 1)
}
