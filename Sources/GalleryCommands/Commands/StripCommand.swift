import GalleryColor
import GalleryOptions
import GalleryPreview

private let output = Option.file(
    "output", letter: "o", help: "The .png or .svg file to write (default: draw in the terminal).")
private let size = Option.pair(
    "size", "WxH", each: 1...10_000, help: "The size of the file in pixels (default: 1200x160).")

extension Command {
    static let strip = Command(
        name: "strip", summary: "Draw the background over the whole scroll as a band.",
        synopsis: "[GALLERY] [-o FILE.png|FILE.svg] [OPTIONS]",
        details: [
            PageOptions.explanation,
            "Without -o, and where color cannot be shown, it lists the band's colors as text.",
        ],
        options: [
            output, size, BackgroundOptions.space, PageOptions.style, BackgroundOptions.tone,
            PageOptions.sort,
            PageOptions.colors,
        ]
            + MeasuringOptions.all,
        examples: [
            ("images/", "Draw in the terminal."),
            ("images/ --space oklch -o strip.png", "See what another blend space does."),
        ],
        run: runStrip)
}

private func runStrip(_ invocation: Invocation, console: Console) throws {
    let destination = invocation[output]
    if let destination, !["png", "svg"].contains(destination.fileExtension) {
        throw UsageError("-o takes a .png or .svg file here, not '\(destination)'")
    }
    try invocation.claimStandardInput(console: console)
    var arguments = GalleryArguments(invocation, console: console)
    let gallery = try arguments.makeGallery()
    gallery.sort(by: invocation[PageOptions.sort])
    try OutputGuard(invocation, inputs: gallery.files).check(destination, writing: destination?.fileExtension)
    let records = try gallery.records()
    let strip = BackgroundStrip(
        records: records, space: invocation[BackgroundOptions.space] ?? .srgb, style: gallery.style,
        tone: invocation[BackgroundOptions.tone])
    guard let destination else {
        let lines =
            console.showsSwatches
            ? band(strip, columns: console.output.terminalColumns ?? 80)
            : list(strip, pages: gallery.pages.count)
        return try console.output.print(lines.joined(separator: "\n"))
    }
    let (width, height) = invocation[size] ?? (1200, 160)
    let bytes =
        destination.fileExtension == "png"
        ? try strip.png(width: width, height: height) : Array(strip.svg(width: width, height: height).utf8)
    try console.writing(to: destination) { try $0.write(bytes) }
}

/// Three rows of color, and the page numbers under them.
private func band(_ strip: BackgroundStrip, columns: Int) -> [String] {
    let rows = strip.rows(width: columns, height: 3) { $0.swatch(" ") }
    let numbers = strip.marks(width: columns, spacing: 8).reduce("") { line, mark in
        let number = String(mark.page + 1)
        return line.padded(to: min(mark.x, columns - number.count)) + number
    }
    return rows.map { $0.joined() } + [numbers]
}

/// Each page's color, followed by the three quarter steps toward the next.
private func list(_ strip: BackgroundStrip, pages: Int) -> [String] {
    let colors = strip.colors(width: 4 * (pages - 1) + 1)
    let numberWidth = String(pages).count + 2
    return (0..<pages).map { (page: Int) -> String in
        let steps: [String] = colors[(4 * page)...].prefix(4).map(\.hex)
        return String(page + 1).padded(to: numberWidth) + steps.joined(separator: " ")
    }
}
