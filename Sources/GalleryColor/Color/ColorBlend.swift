/// The blend between two colors, with both ends already converted so that a look-up is one interpolation.
@usableFromInline
struct ColorBlend: Hashable, Sendable {
    /// CSS Color 4 treats an Oklch color with at most this chroma as having no hue.
    private static let grayChroma: Double = 0.000_004

    @usableFromInline let origin: SRGBColor
    @usableFromInline let space: BlendSpace
    /// Three coordinates times alpha, then alpha. A hue, in radians, is not multiplied.
    @usableFromInline let start: SIMD4<Double>
    @usableFromInline let change: SIMD4<Double>

    init(from origin: SRGBColor, to target: SRGBColor, in space: BlendSpace) {
        let first = Self.coordinates(of: origin, in: space)
        let second = Self.coordinates(of: target, in: space)
        var start = SIMD4(first * origin.alpha, origin.alpha)
        var end = SIMD4(second * target.alpha, target.alpha)
        if space == .oklch {
            start.z = first.y > Self.grayChroma ? first.z : second.z
            end.z = second.y > Self.grayChroma ? second.z : start.z
            end.z = start.z + (end.z - start.z).remainder(dividingBy: 2 * .pi)
        }
        self.origin = origin
        self.space = space
        self.start = start
        change = end - start
    }

    /// The color at `fraction`, which is at most 1.
    @inlinable @inline(__always)
    func color(at fraction: Double) -> SRGBColor {
        guard fraction > 0 else { return origin }
        let mixed = start + change * fraction
        guard mixed.w > 0 else { return .clear }
        let straight = SIMD3(mixed.x, mixed.y, mixed.z) / mixed.w
        let components = space == .srgb ? straight : Self.components(at: straight, hue: mixed.z, in: space)
        return SRGBColor(components: components, alpha: mixed.w)
    }

    @usableFromInline
    static func components(at point: SIMD3<Double>, hue: Double, in space: BlendSpace) -> SIMD3<Double> {
        switch space {
        case .srgb: point
        case .linear: SRGBCurve.encode(point)
        case .oklab: Oklab.components(at: point)
        case .oklch:
            Oklab.components(at: SIMD3(point.x, point.y * Math.cosine(hue), point.y * Math.sine(hue)))
        }
    }

    private static func coordinates(of color: SRGBColor, in space: BlendSpace) -> SIMD3<Double> {
        switch space {
        case .srgb: return color.components
        case .linear: return SRGBCurve.decode(color.components)
        case .oklab: return Oklab.coordinates(of: color.components)
        case .oklch:
            let lab = Oklab.coordinates(of: color.components)
            return SIMD3(lab.x, Math.length(x: lab.y, y: lab.z), Math.angle(x: lab.y, y: lab.z))
        }
    }
}
