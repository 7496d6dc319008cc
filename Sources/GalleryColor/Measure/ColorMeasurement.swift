/// The color found in an image's pixels.
public struct ColorMeasurement: Hashable, Sendable {
    /// The opaque color, or nil when no pixel is visible.
    public let color: SRGBColor?
    /// The mean alpha of the measured pixels, from 0 to 1.
    public let coverage: Double

    package init(color: SRGBColor?, coverage: Double) {
        self.color = color
        self.coverage = coverage
    }
}
