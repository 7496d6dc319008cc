import GalleryCodecs
import GalleryColor

/// One wanted thumbnail.
package struct ThumbnailSpec: Sendable {
    /// In pixels. Only a drawing is ever enlarged.
    package enum Size: Sendable {
        case longerSide(Int)
        /// It need not be whole, so that it can stand for a height too.
        case width(Double)
    }

    /// How its pixels become a file.
    package struct Encoding: Hashable, Sendable {
        /// JPEG gives way to PNG for a picture with transparency, unless there is a backdrop.
        package var format: Thumbnail.Format
        package var quality: Int
        /// The thumbnails of one read share their pixels, and so must agree in this.
        package var gamut: ThumbnailOptions.Gamut
        /// The color to composite transparency over.
        package var backdrop: SRGBColor?
        /// The quality is lowered until the file is no larger, as far as is reasonable.
        package var mostBytes: Int = .max
        /// Full chroma keeps the colored edges of drawings and screenshots clean, and half suits photos on a network.
        package var keepsChroma: Bool = false
        /// Whether a JPEG gets code tables of its own, which doubles its encoding time to save about a twentieth.
        package var isCompact: Bool = false
        package var keepsCredits: Bool = true

        package init(
            format: Thumbnail.Format = .jpeg, quality: Int = ThumbnailOptions.defaultQuality,
            gamut: ThumbnailOptions.Gamut = .srgb
        ) {
            self.format = format
            self.quality = quality
            self.gamut = gamut
        }

        /// Raise this whenever a change gives some picture other thumbnails, so that folders and sites make them again.
        private static let version: Int = 4

        /// The settings that users choose, as text for a fingerprint.
        package var key: String { "\(Self.version) \(format.rawValue) \(quality) \(gamut.rawValue)" }
    }

    package var size: Size
    package var encoding: Encoding
    /// Whether the thumbnail is to come with a placeholder of itself.
    package var includesPlaceholder: Bool = false

    package init(_ size: Size, encoding: Encoding = Encoding()) {
        self.size = size
        self.encoding = encoding
    }

    /// The width and height that the thumbnail of a picture has.
    package func pixelSize(for header: ImageHeader) -> SIMD2<Int> {
        // Only a drawing's proportions matter, and its sides may be too small to divide by.
        let whole = header.drawingSize.map { $0 / $0.max() } ?? header.exactSize
        let wanted =
            switch size {
            case .longerSide(let side):
                Double(min(max(side, 1), ThumbnailOptions.sizeRange.upperBound)) / whole.max()
            case .width(let width): width / whole.x
            }
        let scaled = whole * (header.drawingSize == nil ? min(wanted, 1) : wanted)
        return pointwiseMax(SIMD2<Int>(scaled.rounded(.toNearestOrAwayFromZero)), .one)
    }

    /// The sizes that some thumbnails of a picture have, each once, and largest first.
    static func distinctSizes(of specs: [ThumbnailSpec], for header: ImageHeader) -> [SIMD2<Int>] {
        Set(specs.map { $0.pixelSize(for: header) }).sorted { ($0.x, $0.y) > ($1.x, $1.y) }
    }
}
