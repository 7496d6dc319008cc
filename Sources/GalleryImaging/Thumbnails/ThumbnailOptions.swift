import GalleryColor

/// Which thumbnails of a picture to make, and how. A record lists them by size, and then by format.
///
/// ```swift
/// var analyzer = GalleryAnalyzer()
/// analyzer.thumbnails = ThumbnailOptions(
///     sizes: [.width(1600), .box(width: 256, height: 256)], formats: [.webP, .init(.jpeg, quality: 85)])
/// let files = try analyzer.analyze(path: "pier.heic").thumbnails.map(\.data)
/// ```
public struct ThumbnailOptions: Hashable, Sendable, Codable {
    /// The colors that a thumbnail can hold.
    public enum Gamut: String, CaseIterable, Codable, Sendable {
        /// The sRGB gamut.
        case srgb
        /// Display P3, for a picture whose color space is wider than sRGB. Any other picture stays sRGB.
        case p3
    }

    /// A file format, and perhaps a quality of its own.
    public struct Output: Hashable, Sendable, Codable {
        /// JPEG, or PNG for a picture with transparency and no ``ThumbnailOptions/backdrop``.
        public static let jpeg = Output(.jpeg)
        /// PNG.
        public static let png = Output(.png)
        /// WebP.
        public static let webP = Output(.webP)
        /// AVIF.
        public static let avif = Output(.avif)

        /// The file format.
        public var format: Thumbnail.Format
        /// The quality, from 1 to 100. Nil means ``ThumbnailOptions/quality``.
        public var quality: Int?

        /// Creates an output.
        public init(_ format: Thumbnail.Format, quality: Int? = nil) {
            self.format = format
            self.quality = quality
        }
    }

    /// The lengths that a side can have. The upper bound is WebP's limit.
    public static let sizeRange: ClosedRange<Int> = 1...16_383

    /// The sizes to make.
    public var sizes: [Size]
    /// The formats in which to write each size.
    public var formats: [Output]
    /// The quality, from 1 to 100 on each format's own scale. Nil picks one that looks like JPEG's 80.
    public var quality: Int?
    /// The widest colors to keep. A record's own colors are always sRGB.
    public var gamut: Gamut
    /// The point that a crop keeps nearest its middle, in fractions of the upright picture from the top left.
    public var focus = SIMD2<Double>(0.5, 0.5)
    /// The color to composite transparency over. Its own alpha does not count.
    public var backdrop: SRGBColor?
    /// Whether to keep the creator, copyright, credit and license. Otherwise a thumbnail holds no metadata.
    public var keepsCredits: Bool = false

    /// Creates options.
    public init(sizes: [Size], formats: [Output] = [.jpeg], quality: Int? = nil, gamut: Gamut = .srgb) {
        self.sizes = sizes
        self.formats = formats
        self.quality = quality
        self.gamut = gamut
    }

    /// Creates options for some longer sides in one format.
    public init(sizes: [Int], format: Thumbnail.Format = .jpeg, quality: Int? = nil, gamut: Gamut = .srgb) {
        self.init(
            sizes: sizes.map(Size.longerSide), formats: [Output(format)], quality: quality, gamut: gamut)
    }

    /// One for each thumbnail of a record.
    var specs: [ThumbnailSpec] {
        let encodings = formats.map { output in
            var encoding = ThumbnailSpec.Encoding(
                format: output.format, quality: output.quality ?? quality, gamut: gamut)
            encoding.backdrop = backdrop
            encoding.keepsCredits = keepsCredits
            return encoding
        }
        return sizes.flatMap { size in encodings.map { ThumbnailSpec(size, focus: focus, encoding: $0) } }
    }
}
