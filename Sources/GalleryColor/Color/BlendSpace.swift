/// The color space in which two colors are blended. Each agrees with CSS `color-mix`: alpha is premultiplied,
/// and the result is clipped to sRGB.
public enum BlendSpace: String, CaseIterable, Codable, Sendable {
    /// Mixes the encoded sRGB values, as most interface toolkits do.
    case srgb
    /// Mixes linear light, which keeps the middle of a blend bright.
    case linear
    /// Mixes in Oklab, in steps that look even.
    case oklab
    /// Mixes lightness, chroma and hue, the shorter way around. A gray takes the other color's hue.
    case oklch
}

extension SRGBColor {
    /// The color `fraction` of the way to `other`. The fraction is clamped to 0...1, and NaN counts as 0.
    public func blended(with other: SRGBColor, fraction: Double, in space: BlendSpace = .srgb) -> SRGBColor {
        fraction >= 1 ? other : ColorBlend(from: self, to: other, in: space).color(at: fraction)
    }
}
