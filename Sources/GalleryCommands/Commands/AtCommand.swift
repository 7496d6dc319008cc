import GalleryColor
import GalleryOptions
import GalleryPreview

private let offset = Option<Offsets>.text(
    "offset", "X", expecting: Offsets.expectation,
    help:
        "A scroll offset, a range START:END:STEP, or - for one offset a line on standard input. May be repeated.",
    parse: Offsets.init(text:))
private let format = Option<BackgroundFormat>.choice(
    "format", letter: "f", "FORMAT", help: "What to print (default: hex).")

extension Command {
    static let at = Command(
        name: "at", summary: "Print the background color at a scroll offset.",
        synopsis: "[GALLERY] --offset X (--width W | --stops X,X,...) [OPTIONS]",
        details: [
            PageOptions.explanation,
            """
            Offsets past either end hold the first or last page. The direction is negative for SwiftUI frame \
            offsets and right-to-left browsers, and mirrored for right-to-left UIKit.
            """,
        ],
        options: [offset] + BackgroundOptions.all + [
            PageOptions.style, format, PageOptions.sort, PageOptions.colors,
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
    var calculator = try BackgroundOptions.calculator(for: invocation)
    try invocation.claimStandardInput(
        forOption: offsets.contains(.standardInput) ? offset : nil, console: console)

    let order = invocation[PageOptions.sort]
    var arguments = GalleryArguments(invocation, console: console, needsOnlyColors: order == nil)
    let gallery = try arguments.makeGallery()
    gallery.sort(by: order)
    try BackgroundOptions.check(calculator, pageCount: gallery.pages.count)
    if offsets.count == 1, case .one(let offset) = offsets[0] {
        calculator.colors = gallery.pages.map { _ in nil }
        calculator.colors = try gallery.colors(
            deciding: calculator.position(at: offset), loops: calculator.loops)
    } else {
        calculator.colors = try gallery.colors()
    }
    let ambient =
        gallery.style == .ambient
        ? AmbientCalculator(grids: gallery.pages.map { $0.record?.ambient }, calculator: calculator) : nil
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
