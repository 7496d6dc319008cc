import GalleryColor
import GalleryImaging
import GalleryMotion
import GalleryOptions
import GalleryPreview
import GalleryRecords
import GallerySystem

private let output = Option.file(
    "output", letter: "o", help: "The HTML file to write, a FOLDER/ for a site, or - for standard output.")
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
    "link", help: "Refer to the original files and load them lazily, instead of embedding thumbnails.")
private let title = Option<String>.text(
    "title", "TEXT", expecting: "text", help: "The title of the page (default: Gallery)."
) { $0 }
private let captions = Option<CaptionStyle>.choice(
    "captions", "STYLE", help: "What stands under a picture (default: title for a site, and name for a file)."
)
private let maxSize = Option.count(
    "max-size", in: ThumbnailSpec.shownSides,
    help: "The longest side of a picture, in pixels (default: 2048).")

extension Command {
    static let preview = Command(
        name: "preview", summary: "Write a gallery page or site whose background follows the scroll.",
        synopsis: "[GALLERY] -o FILE.html|FOLDER/ [OPTIONS]",
        details: [
            PageOptions.explanation + " A folder's photos that are rated as rejected are left out.",
            "A file works from disk with no network. Its pictures are embedded upright, in sRGB, and with no metadata.",
            """
            A folder is a site to upload. Each picture comes in a few widths, and keeps its artist and copyright but \
            not its location. A second run redoes only what changed, and leaves other files alone.
            """,
        ],
        options: [
            output, BackgroundOptions.space, PageOptions.style, BackgroundOptions.tone, transition, logo,
            link,
            title, captions,
            maxSize, PageOptions.sort, PageOptions.colors,
        ] + ThumbnailingOptions.forPages + SiteOptions.all + MeasuringOptions.all,
        examples: [
            ("images/ -o gallery.html", "A page with the pictures inside it."),
            ("images/ -o site/ --style ambient --tone dark", "A site to publish."),
            (
                "images/ -o places/ --albums --title Places --author 'A. Name' --url https://example.org/places/",
                "A portfolio, with an album for each folder."
            ),
            (
                "images/ -o gallery.html --transition circle --link",
                "A circle wipe, and links to the originals."
            ),
        ],
        run: runPreview)
}

private func runPreview(_ invocation: Invocation, console: Console) throws {
    let destination = try invocation.require(output)
    let isSite =
        destination.name.bytes.isEmpty || (destination != "-" && FileSystem.kind(of: destination) == .folder)
    if !isSite { try destination.requireExtension("html", "htm") }
    try checkCombination(invocation, isSite: isSite)
    try invocation.claimStandardInput(console: console)

    let settings = try PictureSettings(
        longerSide: invocation[maxSize], format: invocation[ThumbnailingOptions.pageFormat],
        quality: invocation[ThumbnailingOptions.quality], gamut: invocation[ThumbnailingOptions.gamut])
    var page = GalleryPage(
        title: invocation[title] ?? "Gallery", records: [],
        space: invocation[BackgroundOptions.space] ?? .srgb,
        transition: invocation[transition] ?? .fade, logo: try invocation[logo].map(SVGIcon.init(file:)))
    page.imprint = try SiteOptions.imprint(for: invocation)
    var typed = try invocation[SiteOptions.captionsFrom].map(TypedCaptions.init(in:))
    var arguments = GalleryArguments(invocation, console: console)
    let gallery = try arguments.makeGallery()
    let rejected = try gallery.removeRejected()
    console.report(try typed?.match(gallery.files + rejected) ?? [])
    for name in arguments.unusedFields.sorted() {
        console.report(
            "warning: the manifest's field '\(name)' is not shown; a page takes title, description and alt, as text"
        )
    }
    page.style = gallery.style
    page.tone = invocation[BackgroundOptions.tone]
    page.captions = invocation[captions] ?? (isSite || typed != nil ? .title : .name)

    let publisher = Publisher(
        gallery: gallery, template: page, settings: settings, captions: typed,
        order: invocation[PageOptions.sort])
    guard !isSite else {
        let folder = try SiteFolder(destination, overwrites: invocation.has(SiteOptions.overwrite))
        if let own = gallery.files.compactMap({ $0 }).first(where: folder.owns) {
            throw UsageError(
                "'\(own)' is one of this site's own thumbnails, which the run would remove; name the originals"
            )
        }
        return try publisher.writeSite(in: folder, hasAlbums: invocation.has(SiteOptions.albums))
    }
    let texts = [logo, SiteOptions.head, SiteOptions.css, SiteOptions.captionsFrom].map { invocation[$0] }
    try OutputGuard(invocation, inputs: gallery.files + texts).check(destination)
    try writePage(with: publisher, to: destination, links: invocation.has(link), console: console)
}

private func writePage(with publisher: Publisher, to destination: ImagePath, links: Bool, console: Console)
    throws
{
    let isFile = destination != "-" && FileSystem.kind(of: destination) ?? .regular == .regular
    try console.writing(to: destination) { stream in
        guard !links else {
            return try publisher.writePage(linkingFrom: destination.folder, to: stream.write)
        }
        let spoolFolder = isFile ? destination.folder : ImagePath(HostProcess.variable("TMPDIR") ?? "/tmp")
        try publisher.writePage(spoolingIn: spoolFolder, to: stream.write)
    }
    guard destination != "-" else { return }
    let mayMeanSite = isFile && destination.fileExtension == nil
    console.report(
        "wrote \(destination.forTerminal)" + (mayMeanSite ? " as one file; a site's name ends in /" : ""))
}

private func checkCombination(_ invocation: Invocation, isSite: Bool) throws {
    guard invocation[PageOptions.style] != .ambient || invocation[transition] ?? .fade == .fade else {
        throw UsageError("--style ambient always fades, so it takes no other --transition")
    }
    for option in [SiteOptions.albums, SiteOptions.url, SiteOptions.overwrite] as [any AnyOption]
    where !isSite && invocation.has(option) {
        throw UsageError("--\(option.form.name) goes with a site, whose name ends in /")
    }
    guard !invocation.has(SiteOptions.albums) || !invocation.has(PageOptions.colors) else {
        throw UsageError("--albums takes folders of pictures, not --colors")
    }
    guard invocation.has(link) else { return }
    guard !invocation.operands.contains("-") else {
        throw UsageError("--link cannot refer to standard input")
    }
    guard !isSite else {
        throw UsageError("a site has its own thumbnails of the pictures, so it takes no --link")
    }
    if let option = ([maxSize] + ThumbnailingOptions.forPages).first(where: invocation.has) {
        throw UsageError("--link makes no thumbnails, so it takes no --\(option.form.name)")
    }
}
