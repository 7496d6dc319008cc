import GalleryColor
import GalleryImaging
import GalleryMotion
import GalleryRecords

/// The background over a gallery's whole scroll, as a band: the first page at its left edge, and the last at
/// its right. A tick on the bottom edge marks each page, or every few where they would crowd.
public struct BackgroundStrip: Sendable {
    private let ramp: BackgroundRamp

    /// Creates a strip with one color a page. A page with nil takes the blend of its neighbors.
    public init(colors: [SRGBColor?], space: BlendSpace = .srgb) {
        ramp = BackgroundRamp(colors: colors, space: space)
    }

    /// Creates a strip in a style and a tone. An ambient one shows the field's middle, from top to bottom.
    public init(
        records: [ImageRecord], space: BlendSpace = .srgb, style: GalleryStyle = .average,
        tone: BackgroundTone? = nil
    ) {
        ramp = BackgroundRamp(records: records, space: space, style: style, tone: tone)
    }

    /// The band as SVG, with a page number and color at each tick. Each side is clamped to 1...10,000.
    public func svg(width: Int = 1200, height: Int = 160) -> String {
        let width = Self.side(width)
        let height = Self.side(height)
        let underText = ramp.underText.calculator
        let marks = marks(width: width, spacing: 130).map { page, x in
            let color = ramp.calculator.color(ofPage: page)
            let tick = Self.tick(at: x, width: width, height: height)
            let (anchor, shift) = x < 50 ? ("start", 10) : (x > width - 50 ? ("end", -10) : ("middle", 0))
            let label =
                "<text x=\"\(x + shift)\" y=\"\(tick.y.lowerBound - 8)\" text-anchor=\"\(anchor)\">\(page + 1) · \(color.hex)</text>"
            return
                "<g fill=\"\(underText.color(ofPage: page).text.hex)\"><rect x=\"\(tick.x.lowerBound)\" y=\"\(tick.y.lowerBound)\" width=\"\(tick.x.count)\" "
                + "height=\"\(tick.y.count)\"/>\(height >= 40 ? label : "")</g>"
        }
        let band = ramp.rows.enumerated().flatMap {
            Self.markup(ofRow: $0, ramp: $1, width: width, height: height)
        }
        return SVGWriter.document(
            bounds: VectorRect(width: Double(width), height: Double(height)),
            content: band + ["<g font-family=\"system-ui, sans-serif\" font-size=\"13\">"] + marks + ["</g>"])
    }

    /// The band as a PNG file. Each side is clamped to 1...10,000.
    public func png(width: Int = 1200, height: Int = 160) throws(ImageError) -> [UInt8] {
        let width = Self.side(width)
        let height = Self.side(height)
        var pixels = rows(width: width, height: height) { $0.bytes }.flatMap { $0 }
        let underText = ramp.underText.calculator
        for (page, x) in marks(width: width, spacing: 8) {
            let ink = underText.color(ofPage: page).text.bytes
            let tick = Self.tick(at: x, width: width, height: height)
            for y in tick.y {
                for x in tick.x { pixels[y * width + x] = ink }
            }
        }
        return try ImageEncoder.png.encode(Bitmap(pixels: pixels, width: width, height: height))
    }

    /// The background color at each column.
    package func colors(width: Int) -> [SRGBColor] { offsets(width: width).map(ramp.calculator.color(at:)) }

    /// Every row of the band, with each color converted. The rows of a flat band share their storage.
    package func rows<Pixel>(width: Int, height: Int, convert: (SRGBColor) -> Pixel) -> [[Pixel]] {
        guard let ambient = ramp.ambient else {
            return Array(repeating: colors(width: width).map(convert), count: height)
        }
        let grids = offsets(width: width).map(ambient.grid)
        return (0..<height).map { y in
            grids.map { convert($0.color(x: 0.5, y: Double(y) / Double(max(height - 1, 1)))) }
        }
    }

    /// The pages that get a tick, and their columns, which are at least `spacing` apart.
    package func marks(width: Int, spacing: Int) -> [(page: Int, x: Int)] {
        let pitch = Double(max(width - 1, 1)) / ramp.length
        return stride(from: 0, to: ramp.pageCount, by: Int((Double(spacing) / pitch).rounded(.up))).map {
            ($0, min(Int((Double($0) * pitch).rounded()), width - 1))
        }
    }

    private func offsets(width: Int) -> [Double] {
        (0..<width).map { Double($0) / Double(max(width - 1, 1)) * ramp.length }
    }

    /// Enough stops between two rows for the easing to look smooth.
    private static let easingSteps: Int = 8

    /// One ramp across the band. Each row after the first fades in over the half of the height above it.
    private static func markup(ofRow row: Int, ramp: BackgroundRamp, width: Int, height: Int) -> [String] {
        let name = row == 0 ? "band" : "band-\(row)"
        let stops = ramp.stops.map { stop(at: $0.page / ramp.length, color: $0.color) }
        let gradient = ["<linearGradient id=\"\(name)\">"] + stops + ["</linearGradient>"]
        let rectangle = "<rect width=\"\(width)\" height=\"\(height)\""
        guard row > 0 else { return gradient + ["\(rectangle) fill=\"url(#\(name))\"/>"] }
        let fade = (0...easingSteps).map { step -> String in
            let progress = Double(step) / Double(easingSteps)
            let color = SRGBColor(red: 1, green: 1, blue: 1, alpha: Math.smoothStep(progress))
            return stop(at: (Double(row - 1) + progress) / 2, color: color)
        }
        let masked: [String] = [
            "</linearGradient>",
            "<mask id=\"mask-\(row)\">\(rectangle) fill=\"url(#fade-\(row))\"/></mask>",
            "\(rectangle) fill=\"url(#\(name))\" mask=\"url(#mask-\(row))\"/>",
        ]
        return gradient + ["<linearGradient id=\"fade-\(row)\" x2=\"0\" y2=\"1\">"] + fade + masked
    }

    private static func stop(at offset: Double, color: SRGBColor) -> String {
        var attributes = SVGElement.paint(color, as: "stop-color", opacity: "stop-opacity")
        attributes["offset"] = offset.text(8)
        return SVGElement(name: "stop", attributes: attributes).markup(children: "")
    }

    private static func side(_ length: Int) -> Int { min(max(length, 1), 10_000) }

    private static func tick(at x: Int, width: Int, height: Int) -> (x: Range<Int>, y: Range<Int>) {
        ((0..<min(max(x + 2, 3), width)).suffix(3), (0..<height).suffix(max(height / 10, 1)))
    }
}
