import GalleryColor

private let offset = Option<Offsets>.text(
    "offset", "X", expecting: Offsets.expectation,
    help:
        "A scroll offset, a range START:END:STEP, or - for one offset a line on standard input. May be repeated.",
    parse: Offsets.init(text:))
private let width = Option.number("width", "W", expecting: "a number above 0", help: "The width of one page.")
{ $0 > 0 }
private let spacing = Option.number(
    "spacing", "S", expecting: "a number", help: "The gap between pages (default: 0)."
) { _ in true }
private let direction = Option<PagingDirection>.choice(
    "direction", "DIRECTION", help: "How offsets relate to the order of the pages (default: forward).")
private let loop = Option.flag("loop", help: "Let the first page follow the last.")
private let format = Option<BackgroundFormat>.choice(
    "format", letter: "f", "FORMAT", help: "What to print (default: hex).")

extension Command {
    static let at = Command(
        name: "at", summary: "Print the background color at a scroll offset.",
        synopsis: "[GALLERY] --offset X --width W [OPTIONS]",
        details: [
            Gallery.explanation,
            """
            Offsets past either end hold the first or last page. The direction is negative for SwiftUI frame \
            offsets and right-to-left browsers, and mirrored for right-to-left UIKit.
            """,
        ],
        options: [offset, width, spacing, Gallery.space, direction, loop, format, Gallery.colors]
            + MeasuringOptions.all,
        examples: [
            ("--offset 540 --width 390", "The background of the default gallery."),
            (
                "--colors '#000,#f00,#00f' --offset 540 --width 390",
                "Between given colors. This prints #9d0062."
            ),
            ("images/ --offset 0:780:195 --width 390 --space oklch -f json", "Five offsets, with positions."),
        ],
        run: runAt)
}

private func runAt(_ invocation: Invocation, console: Console) throws {
    _ = try invocation.require(offset)
    let offsets = invocation.all(offset)
    var calculator = BackgroundCalculator(
        colors: [], pageWidth: try invocation.require(width), spacing: invocation[spacing] ?? 0,
        space: invocation[Gallery.space] ?? .srgb, direction: invocation[direction] ?? .forward,
        loops: invocation.has(loop))
    guard calculator.pitch != nil else {
        throw UsageError("--width and --spacing must add up to a finite number above 0")
    }
    try invocation.checkStandardInput(isUsedByOption: offsets.contains(.standardInput))

    var gallery = try Gallery(invocation, console: console)
    if offsets.count == 1, case .one(let offset) = offsets[0] {
        calculator.colors = gallery.pages.map { _ in nil }
        calculator.colors = try gallery.colors(
            deciding: calculator.position(at: offset), loops: calculator.loops)
    } else {
        calculator.colors = try gallery.allColors()
    }
    let format = invocation[format] ?? .hex
    for source in offsets {
        try source.forEach(console: console) { offset in
            try console.output.print(
                format.line(at: offset, of: calculator, showsSwatch: console.showsSwatches))
        }
    }
}
