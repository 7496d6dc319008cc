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

    /// Black or white, whichever has the higher WCAG contrast on this color.
    public var text: SRGBColor {
        contrast(with: .black) >= contrast(with: .white) ? .black : .white
    }
}
