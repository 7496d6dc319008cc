import GalleryColor
import GallerySystem

extension ThumbnailSpec.Encoding {
    private static let renditionBonus: Int = 6
    /// From this quality on, halving the chroma would be the larger loss.
    private static let fullChromaQuality: Int = 90

    /// The effective encoding, once it is known whether the picture has transparency.
    func resolved(isTransparent: Bool) -> Self {
        var encoding = self
        if !isTransparent { encoding.backdrop = nil }
        if isTransparent, backdrop == nil, format == .jpeg { encoding.format = transparentFormat }
        return encoding
    }

    /// Whether a thumbnail made with `other` can be reused: only its byte limit was looser, and it fits ours.
    func isMet(by thumbnail: Thumbnail, madeWith other: Self) -> Bool {
        var loosened = self
        loosened.mostBytes = max(mostBytes, other.mostBytes)
        loosened.isStrict = other.isStrict
        return loosened == other && thumbnail.data.count <= mostBytes
    }

    fileprivate func quality(for encoder: ImageEncoder) -> Int {
        min(max(quality ?? encoder.defaultQuality + (isRendition ? Self.renditionBonus : 0), 1), 100)
    }

    /// The color model of the bitmap to give the encoder.
    func model(for encoder: ImageEncoder) -> Bitmap.Model {
        encoder.model
            ?? (isRendition || quality(for: encoder) >= Self.fullChromaQuality ? .ycbcr : .halvedYCbCr)
    }
}

extension Thumbnail {
    private static let qualityStep: Int = 10
    /// To meet `mostBytes`, quality drops no lower than the format's default divided by this, unless strict.
    private static let deepestCut: Int = 2

    init(of bitmap: Bitmap, encoding: ThumbnailSpec.Encoding, credits: Credits, cancellation: Cancellation?)
        throws(ImageError)
    {
        let encoder = try ImageEncoder.named(encoding.format)
        var bitmap = bitmap
        if let backdrop = encoding.backdrop { bitmap.flatten(over: backdrop) }
        bitmap = bitmap.converted(to: encoding.model(for: encoder))
        self.init(width: bitmap.width, height: bitmap.height, format: encoding.format)
        hasAlpha = bitmap.alpha != nil

        let lowestQuality = encoding.isStrict ? 0 : encoder.defaultQuality / Self.deepestCut
        var quality = encoding.quality(for: encoder)
        repeat {
            data = try encoder.encode(
                bitmap, quality: max(quality, 1), isCompact: encoding.isCompact,
                credits: encoding.keepsCredits ? credits : Credits(), cancellation: cancellation)
            quality -= Self.qualityStep
        } while data.count > encoding.mostBytes && quality >= lowestQuality && format != .png
    }
}
