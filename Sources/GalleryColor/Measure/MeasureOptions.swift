/// What to measure in an image. The options apply in this order: region, backdrop, ignored colors, method.
public struct MeasureOptions: Hashable, Sendable {
    /// The most colors that a palette can have.
    public static let largestPalette: Int = 256

    /// How the pixels become one color.
    public var method: ColorMethod
    /// The part of the upright picture to measure.
    public var region: ImageRegion
    /// Colors whose pixels count as transparent, such as the white around a product.
    public var ignored: [IgnoredColor]
    /// A color to composite transparent pixels over. Its own alpha is not used.
    public var backdrop: SRGBColor?
    /// How many main colors to find, up to ``largestPalette``, or 0 for none.
    public var paletteSize: Int
    /// The extra fields to measure, such as `[.thumbHash, .accent]` or ``Extra/all``.
    public var include: Set<Extra>

    /// Creates options. With none given, the color is the mean of the whole picture.
    public init(
        method: ColorMethod = .mean, region: ImageRegion = .whole, ignored: [IgnoredColor] = [],
        backdrop: SRGBColor? = nil, paletteSize: Int = 0, include: Set<Extra> = []
    ) {
        self.method = method
        self.region = region
        self.ignored = ignored
        self.backdrop = backdrop
        self.paletteSize = paletteSize
        self.include = include
    }

    /// How many clusters to form, or 0 if neither a palette nor the method calls for any.
    package var clusterCount: Int {
        paletteSize > 0 ? min(paletteSize, Self.largestPalette) : (method == .dominant ? 5 : 0)
    }
}

/// A color to leave out, with those near it.
public struct IgnoredColor: Hashable, Sendable, Codable {
    /// The color. Its alpha is not used.
    public var color: SRGBColor
    /// A pixel is left out if each of its sRGB channels is within this many levels of the color's.
    public var tolerance: Int

    /// Creates a color to leave out.
    public init(_ color: SRGBColor, tolerance: Int = 8) {
        self.color = color
        self.tolerance = tolerance
    }
}
