import GalleryColor

/// Which thumbnails of a picture to make, and how.
///
/// ```swift
/// var analyzer = GalleryAnalyzer()
/// analyzer.thumbnails = ThumbnailOptions(sizes: [1600, 320], format: .webP)
/// let files = try analyzer.analyze(path: "pier.heic").thumbnails.map(\.data)
/// ```
public struct ThumbnailOptions: Hashable, Sendable, Codable {
    /// The colors that a thumbnail can hold.
    public enum Gamut: String, CaseIterable, Codable, Sendable {
        /// Those of sRGB.
        case srgb
        /// Those of Display P3, for a picture that is wider than sRGB. Any other stays sRGB.
        case p3
    }

    /// The sizes that can be made. A side of WebP cannot be longer.
    public static let sizeRange: ClosedRange<Int> = 1...16_383
    /// The default for ``quality``.
    public static let defaultQuality: Int = 80

    /// The longer side of each, in pixels, clamped to ``sizeRange``. Nothing is enlarged.
    public var sizes: [Int]
    /// The file format.
    public var format: Thumbnail.Format
    /// From 1 to 100. PNG has no use for it.
    public var quality: Int
    /// The widest colors to keep. A record's own colors are always sRGB.
    public var gamut: Gamut

    /// Creates options.
    public init(
        sizes: [Int], format: Thumbnail.Format = .jpeg, quality: Int = defaultQuality, gamut: Gamut = .srgb
    ) {
        self.sizes = sizes
        self.format = format
        self.quality = quality
        self.gamut = gamut
    }

    /// One for each size.
    var specs: [ThumbnailSpec] {
        let encoding = ThumbnailSpec.Encoding(format: format, quality: quality, gamut: gamut)
        return sizes.map { ThumbnailSpec(.longerSide($0), encoding: encoding) }
    }
}
