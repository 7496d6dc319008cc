import GalleryColor

/// The options that say how pages are laid out and blended.
package enum BackgroundOptions {
    package static let width = Option.number(
        "width", "W", expecting: "a number above 0", help: "The width of one page."
    ) { $0 > 0 }
    package static let spacing = Option.number(
        "spacing", "S", expecting: "a number", help: "The gap between pages (default: 0)."
    ) { _ in true }
    package static let stops = Option<PageStops>.text(
        "stops", "X,X,...", expecting: "finite numbers that never decrease, such as 0,275,587",
        help: "The offset at which each page rests, instead of --width."
    ) { text in
        let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map {
            Double(decimal: String($0.drop { $0 == " " })) ?? .nan
        }
        let stops = PageStops(numbers)
        return stops.isValid ? stops : nil
    }
    package static let direction = Option<PagingDirection>.choice(
        "direction", "DIRECTION", help: "How offsets relate to the order of the pages (default: forward).")
    package static let loop = Option.flag("loop", help: "Let the first page follow the last.")
    package static let space = Option<BlendSpace>.choice(
        "space", "SPACE", help: "Where colors are mixed (default: srgb).")
    package static let tone = Option<BackgroundTone>.choice(
        "tone", "TONE",
        help: "Keep the background dark or light, so that one text color has 7:1 contrast throughout.")

    package static let all: [any AnyOption] = [width, spacing, stops, space, tone, direction, loop]

    /// A calculator with every setting, and no pages yet.
    package static func calculator(for invocation: Invocation) throws(UsageError) -> BackgroundCalculator {
        var calculator = BackgroundCalculator(
            colors: [], pageWidth: 0, space: invocation[space] ?? .srgb,
            direction: invocation[direction] ?? .forward, loops: invocation.has(loop))
        calculator.tone = invocation[tone]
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

    package static func check(_ calculator: BackgroundCalculator, pageCount: Int) throws(UsageError) {
        guard let count = calculator.stops?.offsets.count, count != pageCount else { return }
        throw UsageError("--stops needs one offset a page, but has \(count) for \(pageCount)")
    }
}
