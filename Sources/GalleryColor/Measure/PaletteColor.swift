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
