extension SRGBColor {
    /// WCAG relative luminance, from 0 for black to 1 for white. Alpha plays no part.
    public var luminance: Double {
        (SRGBCurve.decode(components) * SIMD3(0.2126, 0.7152, 0.0722)).sum()
    }

    /// The WCAG contrast ratio between two colors, from 1 to 21.
    public func contrast(with other: SRGBColor) -> Double {
        let first = luminance + 0.05
        let second = other.luminance + 0.05
        return max(first, second) / min(first, second)
    }

    /// Black or white, whichever has the higher WCAG contrast on this color. A translucent color is first
    /// composited over white, as it would be on a page or a screen that has no color of its own.
    public var text: SRGBColor {
        let seen = alpha < 1 ? SRGBColor(components: components * alpha + (1 - alpha)) : self
        return seen.contrast(with: .black) >= seen.contrast(with: .white) ? .black : .white
    }
}
