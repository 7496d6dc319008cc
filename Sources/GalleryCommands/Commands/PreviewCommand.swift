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
        options: [
            output, Gallery.space, Gallery.style, Gallery.tone, transition, logo, link, title, Gallery.colors,
        ]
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
    guard invocation[Gallery.style] != .ambient || invocation[transition] ?? .fade == .fade else {
        throw UsageError("--style ambient always fades, so it takes no other --transition")
    }
    let icon = try invocation[logo].map(SVGIcon.init(file:))
    var gallery = try Gallery(invocation, console: console)
    try OutputGuard(invocation, inputs: gallery.files + [invocation[logo]]).check(destination)
    var records: [ImageRecord] = []
    try console.writing(to: destination) { stream in
        let picture: (_ page: Int) throws -> GalleryPage.Picture
        if invocation.has(link) {
            let links = try RelativeLinks(from: destination.folder)
            records = gallery.allRecords()
            picture = { [gallery] in
                try linkedPicture(for: gallery.pages[$0], links: links, analyzer: gallery.analyzer)
            }
        } else {
            let isFile = FileSystem.kind(of: destination) ?? .regular == .regular && destination != "-"
            let folder = isFile ? destination.folder : ImagePath(HostProcess.variable("TMPDIR") ?? "/tmp")
            let embedded = try EmbeddedPictures(
                of: gallery, jobs: invocation.jobs, spoolFolder: folder, console: console)
            records = embedded.records
            picture = embedded.picture
        }
        func pictureOrNote(_ index: Int) throws -> GalleryPage.Picture {
            do {
                return try picture(index)
            } catch let error as ImageError {
                if records[index].error == nil || !console.hasFailed {
                    console.fail("\(records[index].path.forTerminal): \(error.message)")
                }
                return .note(error.message.prefix(1).uppercased() + error.message.dropFirst() + ".")
            }
        }
        var page = GalleryPage(
            title: invocation[title] ?? "Gallery", records: records,
            space: invocation[Gallery.space] ?? .srgb,
            transition: invocation[transition] ?? .fade, logo: icon)
        page.style = gallery.style
        page.tone = invocation[Gallery.tone]
        try page.write(picture: pictureOrNote, to: stream.write)
    }
    let unshown = records.count { $0.format == "heic" || $0.format == "tiff" }
    if invocation.has(link), unshown > 0 {
        console.report(
            "warning: most browsers cannot show linked HEIC or TIFF files, and there are \(unshown)")
    }
    if destination != "-" { console.report("wrote \(destination.forTerminal)") }
}

private func linkedPicture(for page: Gallery.Page, links: RelativeLinks, analyzer: ImageAnalyzer)
    throws(ImageError) -> GalleryPage.Picture
{
    guard let input = page.input, let saved = page.record, !saved.path.bytes.isEmpty else { return .blank }
    if let error = saved.error { throw error }
    // A manifest may lack the size, or have outlived the file.
    let record =
        saved.width != nil && FileSystem.kind(of: input.path) != nil
        ? saved : try analyzer.analyze(file: input.path)
    return .linked(links.path(to: input.path), width: record.width ?? 1, height: record.height ?? 1)
}
