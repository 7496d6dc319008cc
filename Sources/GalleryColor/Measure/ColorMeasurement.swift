/// The color found in an image's pixels.
public struct ColorMeasurement: Hashable, Sendable {
    /// The opaque color, or nil when no pixel is visible.
    public let color: SRGBColor?
    /// The mean alpha of the measured region, from 0 to 1. Ignored pixels count as transparent.
    public let coverage: Double
    /// The main colors, largest share first, if the options ask for them.
    public let palette: [PaletteColor]

    package init(color: SRGBColor?, coverage: Double, palette: [PaletteColor] = []) {
        self.color = color
        self.coverage = coverage
        self.palette = palette
    }
}

/// One of an image's main colors.
public struct PaletteColor: Hashable, Sendable, Codable {
    private enum CodingKeys: String, CodingKey {
        case color = "hex"
        case share
    }

    /// The mean of a cluster of similar pixels.
    public let color: SRGBColor
    /// The cluster's share of the visible pixels, weighted by alpha, from 0 to 1.
    public let share: Double

    /// Creates a palette entry.
    public init(color: SRGBColor, share: Double) {
        self.color = color
        self.share = share
    }
}
