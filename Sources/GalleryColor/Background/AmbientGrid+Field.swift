extension AmbientGrid {
    /// The grid as a value for the CSS `background` property, which fills a box of any size.
    public var css: String { "url(\(picture(width: 16, height: 16).dataURL)) 0 0 / 100% 100%" }

    /// The grid as a smooth field, for an app to scale up. Each side is clamped to 1...2048.
    public func picture(width: Int = 32, height: Int = 32) -> SmallPicture {
        let width = SmallPicture.side(width)
        let height = SmallPicture.side(height)
        return SmallPicture(width: width, height: height) { x, y in
            let color = color(x: (Double(x) + 0.5) / Double(width), y: (Double(y) + 0.5) / Double(height))
            return SIMD4(color.levels, 255 * color.alpha)
        }
    }

    /// The color at a fractional position. It only mixes the nine colors, so a tone's contrast holds.
    package func color(x: Double, y: Double) -> SRGBColor {
        Self.mix(at: y) { row in Self.mix(at: x) { column in colors[Self.side * row + column] } }
    }

    /// Interpolates between three colors at 0, 0.5 and 1, with easing, since a sudden bend shows as a line.
    private static func mix(at place: Double, of color: (Int) -> SRGBColor) -> SRGBColor {
        let first = place < 0.5 ? 0 : 1
        return color(first).blended(
            with: color(first + 1), fraction: Math.smoothStep(2 * place - Double(first)))
    }
}
