import GalleryColor

/// Which small copies of a picture to make, and how.
///
/// ```swift
/// var analyzer = GalleryAnalyzer()
/// analyzer.thumbnails = ThumbnailOptions(sizes: [1600, 320], format: .webP)
/// let files = try analyzer.analyze(path: "pier.heic").thumbnails.map(\.data)
/// ```
public struct ThumbnailOptions: Hashable, Sendable, Codable {
    private enum CodingKeys: String, CodingKey { case sizes, format, quality, gamut }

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
    /// Raise this whenever a change gives some picture other thumbnails, so that folders and sites make them again.
    private static let version: Int = 4
    /// A narrower copy is made only if it is under this share of the largest one's width.
    private static let leastSaving: Double = 0.85

    /// What a file takes for its tables, its profile and its credits.
    private static let headerBytes: Int = 2000

    /// The longer side of each, in pixels, clamped to ``sizeRange``. Nothing is enlarged.
    public var sizes: [Int]
    /// The file format.
    public var format: Thumbnail.Format
    /// From 1 to 100. PNG has no use for it.
    public var quality: Int
    /// The widest colors to keep. A record's own colors are always sRGB.
    public var gamut: Gamut

    /// Copies of these widths come first, as far as the picture is wide enough.
    package var narrowerWidths: [Int] = []
    /// Before those comes one of this height, for the rows of an album.
    package var rowHeight: Int?
    /// Copies for a phone give up quality to stay within it.
    package var budget: Budget?
    /// After all the others comes a JPEG about this wide, if they are in another format, for the preview of a link.
    package var previewWidth: Int?
    /// Full chroma keeps the colored edges of drawings and screenshots clean, and half suits photos on a network.
    package var keepsChroma: Bool = false
    /// Whether a JPEG gets code tables of its own, which doubles its encoding time to save about a twentieth.
    package var isCompact: Bool = false
    package var keepsCredits: Bool = true
    /// Whether the result is to have a placeholder, made from the smallest copy.
    package var makesPlaceholder: Bool = false

    package struct Budget: Hashable, Sendable {
        /// The most bytes of a copy up to some width, and for each pixel of the one for rows.
        package let width: Int
        package let bytes: Int
        package let bytesARowPixel: Double

        package init(width: Int, bytes: Int, bytesARowPixel: Double) {
            self.width = width
            self.bytes = bytes
            self.bytesARowPixel = bytesARowPixel
        }
    }

    /// Creates options.
    public init(
        sizes: [Int], format: Thumbnail.Format = .jpeg, quality: Int = defaultQuality, gamut: Gamut = .srgb
    ) {
        self.sizes = sizes
        self.format = format
        self.quality = quality
        self.gamut = gamut
    }

    /// For a page that holds its pictures.
    package static func embedded(longerSide: Int) -> ThumbnailOptions {
        var options = ThumbnailOptions(sizes: [longerSide], quality: 86)
        options.keepsChroma = true
        options.isCompact = true
        options.keepsCredits = false
        options.makesPlaceholder = true
        return options
    }

    private var clampedSizes: [Int] { sizes.map { min(max($0, 1), Self.sizeRange.upperBound) } }

    var longestSide: Int { clampedSizes.max() ?? 1 }

    /// What decides a copy's bytes, besides the picture and the size.
    package var key: String {
        "\(Self.version) \(format.rawValue) \(quality) \(gamut.rawValue) \(budget?.bytes ?? 0) \(rowHeight ?? 0) \(previewWidth ?? 0)"
    }

    /// The width and height of each copy of an upright picture.
    package func dimensions(width: Int, height: Int) -> [SIMD2<Int>] {
        let whole = SIMD2(Double(width), Double(height))
        func scaled(by factor: Double) -> SIMD2<Int> {
            SIMD2<Int>((whole * min(factor, 1)).rounded(.toNearestOrAwayFromZero)).clamped(
                lowerBound: .one, upperBound: SIMD2(width, height))
        }
        let copies = clampedSizes.map { scaled(by: Double($0) / whole.max()) }
        let widest = Double(copies.map(\.x).max() ?? 0)
        var widths = narrowerWidths.map(Double.init)
        if let rowHeight {
            // A panorama has a row to itself, and that is only as wide as the screen.
            let first = min(Double(rowHeight) * whole.x / whole.y, Double(budget?.width ?? .max))
            widths = [first] + widths.filter { first < Self.leastSaving * $0 }
        }
        return widths.filter { $0 < Self.leastSaving * widest }.map { scaled(by: $0 / whole.x) } + copies
    }

    func mostBytes(of size: SIMD2<Int>) -> Int {
        guard let budget, Self.leastSaving * Double(size.x) <= Double(budget.width) else { return .max }
        let isForRows = Self.leastSaving * Double(size.y) <= Double(rowHeight ?? 0)
        return isForRows
            ? Int(budget.bytesARowPixel * Double(size.x * size.y)) + Self.headerBytes : budget.bytes
    }
}
