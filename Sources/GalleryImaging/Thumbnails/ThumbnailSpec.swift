import GalleryCodecs
import GalleryColor

/// One wanted thumbnail.
package struct ThumbnailSpec: Sendable {
    /// How a thumbnail's pixels are encoded as a file.
    package struct Encoding: Hashable, Sendable {
        /// Raise this whenever a change alters some thumbnail, so that folders and sites make theirs again.
        private static let version: Int = 6

        package var format: Thumbnail.Format
        /// The format that replaces JPEG for a picture with transparency, unless there is a backdrop.
        package var transparentFormat: Thumbnail.Format = .png
        /// Nil stands for the format's own default.
        package var quality: Int?
        /// All thumbnails of one read share their pixels, so they must have the same gamut.
        package var gamut: ThumbnailOptions.Gamut
        /// The color to composite transparency over.
        package var backdrop: SRGBColor?
        /// The target file size. The quality is lowered to meet it, down to about half the format's default.
        package var mostBytes: Int = .max
        /// Whether to keep lowering the quality to meet `mostBytes`, however poor it gets.
        package var isStrict: Bool = false
        /// Whether the thumbnail is shown in place of the original. It then has a higher default quality, and
        /// full chroma, which keeps the colored edges of drawings and screenshots clean.
        package var isRendition: Bool = false
        /// Whether a JPEG gets optimized Huffman tables, which doubles its encoding time to save about 5%.
        package var isCompact: Bool = false
        package var keepsCredits: Bool = false

        package init(
            format: Thumbnail.Format = .jpeg, quality: Int? = nil, gamut: ThumbnailOptions.Gamut = .srgb
        ) {
            self.format = format
            self.quality = quality
            self.gamut = gamut
        }

        /// The settings that users choose, as text for a fingerprint.
        package var key: String {
            "\(Self.version) \(format.rawValue) \(quality ?? 0) \(gamut.rawValue) \(backdrop?.hex ?? "") \(keepsCredits)"
        }
    }

    package var size: ThumbnailOptions.Size
    /// The point that a crop centers on, in fractions of the upright picture.
    var focus: SIMD2<Double>
    package var encoding: Encoding
    /// Whether the thumbnail is to come with a placeholder of itself.
    package var includesPlaceholder: Bool = false

    package init(
        _ size: ThumbnailOptions.Size, focus: SIMD2<Double> = [0.5, 0.5], encoding: Encoding = Encoding()
    ) {
        self.size = size
        self.focus = focus
        self.encoding = encoding
    }

    /// The size of the whole picture at this thumbnail's scale. Only a crop is smaller than that.
    package func uncroppedSize(for header: ImageHeader) -> SIMD2<Int> {
        // Only a drawing's proportions matter, and its sides may be too small to divide by.
        let whole =
            header.drawingSize.map { pointwiseMax($0 / $0.max(), .one * .ulpOfOne) } ?? header.exactSize
        let wanted =
            switch size {
            case .longerSide(let side): Self.length(side) / whole.max()
            case .width(let width): Self.length(width) / whole.x
            case .height(let height): Self.length(height) / whole.y
            case .box(let width, let height): max(Self.length(width) / whole.x, Self.length(height) / whole.y)
            }
        let scale = min(wanted, Self.length(.max) / whole.max(), header.drawingSize == nil ? 1 : .infinity)
        return Self.pixels(whole * scale)
    }

    /// The thumbnail's crop and size. `canvas` is the upright size of the pixels that it is made from.
    func frame(for header: ImageHeader, canvas: SIMD2<Int>) -> ThumbnailFrame {
        let whole = SIMD2<Double>(canvas)
        guard case .box(let width, let height) = size else {
            return ThumbnailFrame(start: .zero, end: whole, size: uncroppedSize(for: header))
        }
        let box = SIMD2(Self.length(width), Self.length(height))
        let reduction = (whole / box).min()
        let pixels = Self.pixels(box * min(reduction, 1))
        let extent = reduction > 1 ? pointwiseMin(box * reduction, whole) : SIMD2(pixels)
        let middle = whole * SIMD2(focus.x.clamped(to: 0...1), focus.y.clamped(to: 0...1))
        var start = (middle - extent / 2).clamped(lowerBound: .zero, upperBound: whole - extent)
        // A crop that is not shrunk keeps the picture's own pixels.
        if reduction <= 1 { start.round(.toNearestOrEven) }
        return ThumbnailFrame(start: start, end: pointwiseMin(start + extent, whole), size: pixels)
    }

    private static func length(_ side: Int) -> Double {
        Double(min(max(side, ThumbnailOptions.sizeRange.lowerBound), ThumbnailOptions.sizeRange.upperBound))
    }

    private static func pixels(_ size: SIMD2<Double>) -> SIMD2<Int> {
        pointwiseMax(SIMD2<Int>(size.rounded(.toNearestOrAwayFromZero)), .one)
    }
}
