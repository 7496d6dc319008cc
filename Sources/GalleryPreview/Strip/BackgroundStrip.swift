import GalleryColor
import GalleryImaging
import GalleryMotion

/// The background over a gallery's whole scroll, as a band: the first page at its left edge, and the last at
/// its right. A tick on the bottom edge marks each page, or every few where they would crowd.
public struct BackgroundStrip: Sendable {
    private let ramp: BackgroundRamp

    /// Creates a strip with one color a page. A page with nil takes the blend of its neighbors.
    public init(colors: [SRGBColor?], space: BlendSpace = .srgb) {
        ramp = BackgroundRamp(colors: colors, space: space)
    }

    /// The band as SVG, with each mark's page number and color. Each side is clamped to 1...10,000.
    public func svg(width: Int = 1200, height: Int = 160) -> String {
        let width = Self.side(width)
        let height = Self.side(height)
        let stops = ramp.stops.map { stop in
            let attributes = SVGElement.paint(stop.color, as: "stop-color", opacity: "stop-opacity")
            return SVGElement(
                name: "stop",
                attributes: attributes.merging(["offset": (stop.page / ramp.length).text(8)]) { $1 }
            ).markup(children: "")
        }
        let marks = marks(width: width, spacing: 130).map { page, x in
            let color = ramp.calculator.color(ofPage: page)
            let tick = Self.tick(at: x, width: width, height: height)
            let (anchor, shift) = x < 50 ? ("start", 10) : (x > width - 50 ? ("end", -10) : ("middle", 0))
            let label =
                "<text x=\"\(x + shift)\" y=\"\(tick.y.lowerBound - 8)\" text-anchor=\"\(anchor)\">\(page + 1) · \(color.hex)</text>"
            return
                "<g fill=\"\(color.text.hex)\"><rect x=\"\(tick.x.lowerBound)\" y=\"\(tick.y.lowerBound)\" width=\"\(tick.x.count)\" "
                + "height=\"\(tick.y.count)\"/>\(height >= 40 ? label : "")</g>"
        }
        let band =
            ["<linearGradient id=\"band\">"] + stops + [
                "</linearGradient>", "<rect width=\"\(width)\" height=\"\(height)\" fill=\"url(#band)\"/>",
            ]
        return SVGWriter.document(
            bounds: VectorRect(width: Double(width), height: Double(height)),
            content: band + ["<g font-family=\"system-ui, sans-serif\" font-size=\"13\">"] + marks + ["</g>"])
    }

    /// The band as a PNG file. Each side is clamped to 1...10,000.
    public func png(width: Int = 1200, height: Int = 160) throws(ImageError) -> [UInt8] {
        let width = Self.side(width)
        let height = Self.side(height)
        var pixels = Array(repeatElement(colors(width: width).map(\.bytes), count: height).joined())
        for (page, x) in marks(width: width, spacing: 8) {
            let ink = ramp.calculator.color(ofPage: page).text.bytes
            let tick = Self.tick(at: x, width: width, height: height)
            for y in tick.y {
                for x in tick.x { pixels[y * width + x] = ink }
            }
        }
        return try Rendition(pixels: pixels, width: width, height: height, isLossless: true).bytes
    }

    /// The color of each column.
    package func colors(width: Int) -> [SRGBColor] {
        (0..<width).map { ramp.calculator.color(at: Double($0) / Double(max(width - 1, 1)) * ramp.length) }
    }

    /// Pages and their columns, at least `spacing` columns apart.
    package func marks(width: Int, spacing: Int) -> [(page: Int, x: Int)] {
        let pitch = Double(max(width - 1, 1)) / ramp.length
        return stride(from: 0, to: ramp.pageCount, by: Int((Double(spacing) / pitch).rounded(.up))).map {
            ($0, min(Int((Double($0) * pitch).rounded()), width - 1))
        }
    }

    private static func side(_ length: Int) -> Int { min(max(length, 1), 10_000) }

    private static func tick(at x: Int, width: Int, height: Int) -> (x: Range<Int>, y: Range<Int>) {
        ((0..<min(max(x + 2, 3), width)).suffix(3), (0..<height).suffix(max(height / 10, 1)))
    }
}
