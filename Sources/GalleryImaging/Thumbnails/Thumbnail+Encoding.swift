import GalleryColor
import GallerySystem

extension ThumbnailSpec.Encoding {
    /// What it comes to, once it is known whether the picture has transparency.
    func resolved(isTransparent: Bool) -> Self {
        var encoding = self
        if !isTransparent { encoding.backdrop = nil }
        if isTransparent, backdrop == nil, format == .jpeg { encoding.format = .png }
        return encoding
    }
}

extension Thumbnail {
    private static let qualityStep: Int = 10
    private static let lowestQuality: Int = 40
    /// From this quality on, halving the chroma would be the larger loss.
    private static let fullChromaQuality: Int = 90

    init(of bitmap: Bitmap, encoding: ThumbnailSpec.Encoding, credits: Credits, cancellation: Cancellation?)
        throws(ImageError)
    {
        let encoder = try ImageEncoder.named(encoding.format)
        var bitmap = bitmap
        if let backdrop = encoding.backdrop {
            bitmap.flatten(over: SIMD4(truncatingIfNeeded: backdrop.bytes))
        }
        self.init(width: bitmap.width, height: bitmap.height, format: encoding.format)
        hasAlpha = bitmap.hasAlpha

        let keepsChroma = encoding.keepsChroma || encoding.quality >= Self.fullChromaQuality
        var quality = max(encoding.quality, 1)
        repeat {
            data = try encoder.encode(
                bitmap, quality: quality, keepsChroma: keepsChroma, isCompact: encoding.isCompact,
                credits: encoding.keepsCredits ? credits : Credits(), cancellation: cancellation)
            quality -= Self.qualityStep
        } while data.count > encoding.mostBytes && !encoder.isLossless && quality >= Self.lowestQuality
    }
}
