/// What was found in an image's pixels.
public struct ColorMeasurement: Hashable, Sendable, MeasuredImage {
    /// The opaque color, or nil when no pixel is visible.
    public private(set) var color: SRGBColor?
    /// The mean alpha of the measured region, from 0 to 1. Ignored pixels count as transparent.
    public let coverage: Double
    /// The main colors, largest share first, if the options ask for them.
    public internal(set) var palette: [PaletteColor] = []
    /// The extra fields that the options include.
    public package(set) var extras = ExtraValues()

    package init(color: SRGBColor?, coverage: Double) {
        self.color = color
        self.coverage = coverage
    }

    /// Takes the palette or the dominant color from the picture's clusters, as the options ask.
    package mutating func add(clusters: [PaletteColor], options: MeasureOptions) {
        if options.method == .dominant { color = clusters.first?.color }
        if options.paletteSize > 0 { palette = clusters }
    }
}
