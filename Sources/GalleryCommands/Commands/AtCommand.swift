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
private let stops = Option<PageStops>.text(
    "stops", "X,X,...", expecting: "finite numbers that never decrease, such as 0,275,587",
    help: "The offset at which each page rests, instead of --width."
) { text in
    let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map {
        Double(decimal: String($0.drop { $0 == " " })) ?? .nan
    }
    let stops = PageStops(numbers)
    return stops.isValid ? stops : nil
}
private let direction = Option<PagingDirection>.choice(
    "direction", "DIRECTION", help: "How offsets relate to the order of the pages (default: forward).")
private let loop = Option.flag("loop", help: "Let the first page follow the last.")
private let format = Option<BackgroundFormat>.choice(
    "format", letter: "f", "FORMAT", help: "What to print (default: hex).")

extension Command {
    static let at = Command(
        name: "at", summary: "Print the background color at a scroll offset.",
        synopsis: "[GALLERY] --offset X (--width W | --stops X,X,...) [OPTIONS]",
        details: [
            Gallery.explanation,
            """
            Offsets past either end hold the first or last page. The direction is negative for SwiftUI frame \
            offsets and right-to-left browsers, and mirrored for right-to-left UIKit.
            """,
        ],
        options: [
            offset, width, spacing, stops, Gallery.space, Gallery.style, Gallery.tone, direction, loop,
            format, Gallery.colors,
        ]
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
    var calculator = try makeCalculator(invocation)
    try invocation.checkStandardInput(isUsedByOption: offsets.contains(.standardInput))

    var gallery = try Gallery(invocation, console: console)
    if let count = calculator.stops?.offsets.count, count != gallery.pages.count {
        throw UsageError("--stops needs one offset a page, but has \(count) for \(gallery.pages.count)")
    }
    if offsets.count == 1, case .one(let offset) = offsets[0] {
        calculator.colors = gallery.pages.map { _ in nil }
        calculator.colors = try gallery.colors(
            deciding: calculator.position(at: offset), loops: calculator.loops)
    } else {
        calculator.colors = try gallery.allColors()
    }
    let grids = gallery.pages.map { $0.record?.ambient }
    let ambient = gallery.style == .ambient ? AmbientCalculator(grids: grids, calculator: calculator) : nil
    let format = invocation[format] ?? .hex
    for source in offsets {
        try source.forEach(console: console) { offset in
            try console.output.print(
                format.line(
                    at: offset, of: calculator, ambient: ambient?.grid(at: offset),
                    showsSwatch: console.showsSwatches))
        }
    }
}

/// A calculator with every setting, and no pages yet.
private func makeCalculator(_ invocation: Invocation) throws(UsageError) -> BackgroundCalculator {
    var calculator = BackgroundCalculator(
        colors: [], pageWidth: 0, space: invocation[Gallery.space] ?? .srgb,
        direction: invocation[direction] ?? .forward, loops: invocation.has(loop))
    calculator.tone = invocation[Gallery.tone]
    if let stops = invocation[stops] {
        guard !invocation.has(width), !invocation.has(spacing) else {
            throw UsageError("give either --stops, or --width and --spacing, not both")
        }
        calculator.stops = stops
        return calculator
    }
    calculator.pageWidth = try invocation.require(width)
    calculator.spacing = invocation[spacing] ?? 0
    guard calculator.pitch != nil else {
        throw UsageError("--width and --spacing must add up to a finite number above 0")
    }
    return calculator
}
