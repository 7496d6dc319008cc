import GalleryColor
import GalleryMotion
import GalleryOptions

/// The options of the motion effects, and the limits that they are held to.
enum MotionOptions {
    static let colors = Option.colorList(
        help: """
            wipe: the colors in turn. checkerboard and blob: the figure, then the background. path: the stroke, the fill, \
            and the top and bottom of the first and the last gradient.
            """)
    static let size = Option.pair("size", "WxH", each: 1...10_000, help: "The size in pixels.")
    static let duration = Option.number(
        "duration", "SECONDS", expecting: "a number from 0.01 to 600",
        help: "How long one change takes. For path, the whole drawing."
    ) { (0.01...600).contains($0) }
    static let easing = Option<Easing>.text(
        "easing", "EASING",
        expecting: "linear, ease-in, ease-out, ease-in-out, or X1,Y1,X2,Y2 with each X from 0 to 1",
        help: "linear, ease-in, ease-out, ease-in-out, or the control points X1,Y1,X2,Y2."
    ) { text in
        let named: [String: Easing] = [
            "linear": .linear, "ease-in": .easeIn, "ease-out": .easeOut, "ease-in-out": .easeInOut,
        ]
        let values = text.split(separator: ",", omittingEmptySubsequences: false).map {
            Double(decimal: $0) ?? .nan
        }
        guard values.count == 4,
            zip(values, [0...1, -100...100, 0...1, -100...100]).allSatisfy({ $1.contains($0) })
        else { return named[text] }
        return Easing(x1: values[0], y1: values[1], x2: values[2], y2: values[3])
    }
    static let wipe = Option<Wipe>.text(
        "wipe", "WIPE", expecting: wipeNames, help: "wipe: \(wipeNames) (default: each in turn).",
        parse: wipe(named:))
    static let from = Option.pair(
        "from", "ROWSxCOLUMNS", each: 1...64, help: "checkerboard: the first grid (default: 4x4).")
    static let to = Option.pair(
        "to", "ROWSxCOLUMNS", each: 1...64, help: "checkerboard: the last grid (default: 8x16).")
    static let pages = Option.count("pages", in: 1...1000, help: "blob: the number of pages (default: 5).")
    static let background = Option<SRGBColor>.text(
        "background", "COLOR", expecting: "a hex color",
        help: "path: the color behind it (default: #fff; #0000 is none).", parse: SRGBColor.init(hex:))
    static let swift = Option<VectorPath.SourceStyle>.choice(
        "swift", "API", help: "path: write Swift source instead of SVG.")

    static let all: [any AnyOption] = [
        colors, size, duration, easing, wipe, from, to, pages, background, swift,
    ]

    static let wipeNames: String =
        "left-to-right, right-to-left, top-to-bottom, bottom-to-top, circle, or an angle in degrees"

    static func wipe(named name: String) -> Wipe? {
        let named: [String: Wipe] = [
            "left-to-right": .leftToRight, "right-to-left": .rightToLeft, "top-to-bottom": .topToBottom,
            "bottom-to-top": .bottomToTop, "circle": .circle,
        ]
        return named[name.lowercased()] ?? Double(decimal: name).map(Wipe.angle)
    }
}
