/// A band of lightness for backgrounds, on which one text color keeps a contrast of 7:1 in every blend.
public enum BackgroundTone: String, CaseIterable, Codable, Sendable {
    /// Oklch lightness from 0.20 to 0.42, and chroma up to 0.10, for white text.
    case dark
    /// Oklch lightness from 0.86 to 0.96, and chroma up to 0.07, for black text.
    case light

    private static let mostDarkChroma: Double = 0.10
    private static let mostLightChroma: Double = 0.07
    /// Chroma fades out over this range, since a gray picture's slight tint would show on a whole screen.
    private static let nearlyGray: ClosedRange<Double> = 0.006...0.02
    /// A dark yellow is olive, so hues this near yellow, in radians, lose chroma and become a warm charcoal.
    private static let yellowHue: Double = 102 * .pi / 180
    private static let yellowReach: Double = 40 * .pi / 180
    private static let yellowLoss: Double = 0.72
    /// Bisection steps, enough to find the edge of the sRGB gamut to well within one 8-bit level.
    private static let gamutSteps: Int = 16

    /// The text color that is readable on every background of this tone.
    public var text: SRGBColor { self == .dark ? .white : .black }

    private var lightness: ClosedRange<Double> { self == .dark ? 0.20...0.42 : 0.86...0.96 }

    private func mostChroma(ofHue hue: Double) -> Double {
        guard self == .dark else { return Self.mostLightChroma }
        let yellowness = Math.smoothStep(1 - abs(hue - Self.yellowHue) / Self.yellowReach)
        return Self.mostDarkChroma * (1 - Self.yellowLoss * yellowness)
    }

    /// Moves a color into the band, and keeps its hue. The result is opaque, since whatever showed through
    /// would otherwise decide the contrast.
    public func applied(to color: SRGBColor) -> SRGBColor {
        let lab = Oklab.coordinates(of: color.components)
        let newLightness = lightness.lowerBound + lab.x * lightness.length
        let hue = Math.angle(x: lab.y, y: lab.z)
        var chroma = Math.length(x: lab.y, y: lab.z)
        chroma *= Math.smoothStep((chroma - Self.nearlyGray.lowerBound) / Self.nearlyGray.length)
        // The same chroma looks stronger in a darker color: cream would turn brown.
        if newLightness < lab.x { chroma *= (newLightness / lab.x).squareRoot() }
        chroma = min(chroma, mostChroma(ofHue: hue))
        return Self.fitted(lightness: newLightness, chroma: chroma, hue: hue)
    }

    /// Reduces chroma until the color lies within sRGB. Clipping would change its hue and lightness.
    private static func fitted(lightness: Double, chroma: Double, hue: Double) -> SRGBColor {
        func components(_ chroma: Double) -> SIMD3<Double> {
            Oklab.components(at: SIMD3(lightness, chroma * Math.cosine(hue), chroma * Math.sine(hue)))
        }
        var inside = 0.0
        var outside = chroma
        for _ in 0..<gamutSteps {
            let middle = (inside + outside) / 2
            let candidate = components(middle)
            if candidate.min() >= 0, candidate.max() <= 1 { inside = middle } else { outside = middle }
        }
        return SRGBColor(components: components(inside))
    }
}

extension ClosedRange<Double> {
    fileprivate var length: Double { upperBound - lowerBound }
}
