import GalleryColor
import GalleryImaging
import GalleryMotion
import GalleryOptions
import GalleryPreview
import GalleryRecords
import GallerySystem

private let output = Option.file(
    "output", letter: "o", help: "A FOLDER/ for a site, the HTML file to write, or - for standard output.")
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
private let captions = Option<CaptionStyle>.choice(
    "captions", "STYLE", help: "The text under a picture (default: title for a site, and name for a file)."
)
private let maxSize = Option.count(
    "max-size", in: ThumbnailSpec.shownSides,
    help: "The longest side of a picture, in pixels (default: 2048, and more for a site's panoramas).")
/// The options in the order of the help, with those for a site first.
private let optionGroups: [[any AnyOption]] = [
    [output], SiteOptions.all, [captions, PageOptions.sort],
    [PageOptions.style, BackgroundOptions.tone, BackgroundOptions.space, transition, logo],
    [maxSize], ThumbnailingOptions.forPages, [link, PageOptions.colors], MeasuringOptions.all,
]

extension Command {
    static let preview = Command(
        name: "preview", summary: "Write a gallery page or site whose background follows the scroll.",
        synopsis: "[GALLERY] -o FOLDER/|FILE.html [OPTIONS]",
        details: [
            """
            A folder is a site to upload. Each picture comes in a few widths, and keeps its artist and copyright but \
            not its location. A second run redoes only what changed, and leaves other files alone.
            """,
            "A file works from disk with no network. Its pictures are embedded upright, in sRGB, and with no metadata.",
            PageOptions.explanation + " A folder's photos that are rated as rejected are left out.",
            """
            Any folder may hold a gallery.txt, with lines such as 'title: Lake District', and after a blank line, an \
            introduction. The keys are title, address, cover, first, hide, sort, and 'link: LABEL | URL' for the menu.
            """,
        ],
        options: Array(optionGroups.joined()),
        examples: [
            ("images/ -o site/ --albums", "A site to publish, with an album for each folder."),
            (
                "images/ -o places/ --albums --title Places --author 'A. Name' --url https://example.org/places/",
                "The same with your name, and with previews for links."
            ),
            ("images/ -o site/ --albums --dry-run", "What an update would add and remove."),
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
    let isSite =
        destination.name.bytes.isEmpty || (destination != "-" && FileSystem.kind(of: destination) == .folder)
    if !isSite { try destination.requireExtension("html", "htm") }
    try checkCombination(invocation, isSite: isSite)
    try invocation.claimStandardInput(console: console)

    let settings = try PictureSettings(
        longerSide: invocation[maxSize], format: invocation[ThumbnailingOptions.pageFormat],
        quality: invocation[ThumbnailingOptions.quality], gamut: invocation[ThumbnailingOptions.gamut])
    var page = try template(for: invocation, isSite: isSite)
    var typed = try invocation[SiteOptions.captionsFrom].map(TypedCaptions.init(in:))
    var arguments = GalleryArguments(invocation, console: console, defaultStyle: page.style)
    let gallery = try arguments.makeGallery()
    let curation = try Curation(
        of: gallery, folders: arguments.folders, isRecursive: arguments.isRecursive,
        order: invocation[PageOptions.sort])
    let withheld = try gallery.removeHidden(by: curation) + gallery.removeRejected()
    if isSite { gallery.removeRepeats() }
    console.report(try typed?.match(gallery.files + withheld) ?? [])
    for name in arguments.unusedFields.sorted() {
        console.report(
            "warning: the manifest's field '\(name)' is not shown; a page takes title, description and alt, as text"
        )
    }
    page.title = invocation[SiteOptions.title] ?? curation.title ?? page.title
    page.introduction = curation.introduction
    page.imprint.menu = curation.menu

    let publisher = Publisher(
        gallery: gallery, template: page, settings: settings, captions: typed, curation: curation)
    guard !isSite else {
        let folder = try SiteFolder(
            destination, overwrites: invocation.has(SiteOptions.overwrite),
            isDryRun: invocation.has(SiteOptions.dryRun))
        if let own = gallery.files.compactMap({ $0 }).first(where: folder.owns) {
            throw UsageError(
                "'\(own)' is one of this site's own thumbnails, which the run would remove; name the originals"
            )
        }
        return try publisher.writeSite(
            in: folder, hasAlbums: invocation.has(SiteOptions.albums), withheld: withheld)
    }
    let texts = [logo, SiteOptions.head, SiteOptions.css, SiteOptions.captionsFrom].map { invocation[$0] }
    try OutputGuard(invocation, inputs: gallery.files + texts).check(destination)
    try writePage(with: publisher, to: destination, links: invocation.has(link), console: console)
}

/// A page with the settings from the options, and no records yet.
private func template(for invocation: Invocation, isSite: Bool) throws -> GalleryPage {
    var page = GalleryPage(
        records: [], space: invocation[BackgroundOptions.space] ?? .srgb,
        transition: invocation[transition] ?? .fade, logo: try invocation[logo].map(SVGIcon.init(file:)))
    page.imprint = try SiteOptions.imprint(for: invocation)
    page.captions =
        invocation[captions] ?? (isSite || invocation.has(SiteOptions.captionsFrom) ? .title : .name)
    // Many photos average to a muddy color, so albums get a dark ambient background. A wipe needs a flat one.
    let isDark = invocation.has(SiteOptions.albums) && !invocation.has(PageOptions.style)
    page.style = invocation[PageOptions.style] ?? (isDark && page.transition == .fade ? .ambient : .average)
    page.tone = invocation[BackgroundOptions.tone] ?? (isDark ? .dark : nil)
    return page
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
    for option in [SiteOptions.albums, SiteOptions.url, SiteOptions.overwrite, SiteOptions.dryRun]
        as [any AnyOption]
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
