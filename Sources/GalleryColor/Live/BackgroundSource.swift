/// What a ``LiveGallery`` can take a picture's background from: a color, a record, a measurement or a hash.
public protocol BackgroundSource: Sendable {
    /// The picture's average color, or nil if it has none.
    var averageColor: SRGBColor? { get }
    /// The picture's accent, if known.
    var accent: SRGBColor? { get }
    /// The picture's nine ambient colors, if known.
    var ambient: AmbientGrid? { get }
}

extension SRGBColor: BackgroundSource {
    /// The color itself.
    public var averageColor: SRGBColor? { self }
    /// Always nil.
    public var accent: SRGBColor? { nil }
    /// Always nil.
    public var ambient: AmbientGrid? { nil }
}

extension ImageRecord: BackgroundSource {
    /// The same as ``color``.
    public var averageColor: SRGBColor? { color }
}

extension ColorMeasurement: BackgroundSource {
    /// The same as ``color``.
    public var averageColor: SRGBColor? { color }
}

extension ThumbHash: BackgroundSource {
    /// The same as ``color``.
    public var averageColor: SRGBColor? { color }
    /// Always nil.
    public var accent: SRGBColor? { nil }
    /// The nine colors of the blurred picture, with transparency composited over ``color``.
    public var ambient: AmbientGrid? {
        let cells = AmbientGrid(of: picture(longerSide: 12)).colors
        return AmbientGrid {
            color.blended(with: SRGBColor(components: cells[$0].components), fraction: cells[$0].alpha)
        }
    }
}

extension BlurHash: BackgroundSource {
    /// The mean of the blurred picture's levels, which matches a record's color. It is never nil.
    public var averageColor: SRGBColor? { centeredPicture.averaged(width: 1, height: 1).color(x: 0, y: 0) }
    /// Always nil.
    public var accent: SRGBColor? { nil }
    /// The nine colors of the blurred picture.
    public var ambient: AmbientGrid? { AmbientGrid(of: centeredPicture) }
}
