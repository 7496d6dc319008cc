internal import CGalleryShims
import GalleryCodecs
import GalleryColor
import GallerySystem

/// A format that pictures can be written in, and its encoder.
package struct ImageEncoder: Sendable {
    package static let png = ImageEncoder(format: .png, model: .rgb, bytesAPixel: 8) { gb_png_encoder() }
    package static let all: [ImageEncoder] = [
        ImageEncoder(format: .jpeg, bytesAPixel: 6) { gb_jpeg_encoder() },
        png,
        ImageEncoder(
            format: .webP, model: .halvedYCbCr, defaultQuality: 84, bytesAPixel: 8,
            library: .webP.loaded { gb_webp_encoder_load().rawValue }
        ) { gb_webp_encoder() },
        ImageEncoder(
            format: .avif, defaultQuality: 70, bytesAPixel: 50,
            library: .avif.loaded { gb_avif_encoder_load().rawValue }
        ) { gb_avif_encoder() },
    ]

    package let format: Thumbnail.Format
    /// The color model that the encoder takes. Nil means YCbCr, with halved or full-size chroma.
    var model: Bitmap.Model?
    /// The quality, on its own scale, that looks like JPEG's 80.
    var defaultQuality: Int = 80
    /// The encoder's working memory for each pixel.
    let bytesAPixel: Int
    var library: OptionalLibrary?
    fileprivate let encoder: @Sendable () -> gb_encoder?

    /// Throws unless this machine can write the format.
    package static func named(_ format: Thumbnail.Format) throws(ImageError) -> ImageEncoder {
        guard let encoding = all.first(where: { $0.format == format }) else {
            throw ImageError(.unsupported, "thumbnails cannot be written as '\(format.rawValue)'")
        }
        try encoding.library?.require(for: "write \(format.rawValue) thumbnails")
        return encoding
    }

    /// Whether a file from this encoder is complete, judging by its ending or its stated length.
    package func isWhole(_ file: ByteSource) -> Bool {
        let tail = file.bytes(at: file.size - 8, count: 8)
        return switch format {
        case .jpeg: tail.has("\u{ff}\u{d9}", at: 6)
        case .png: tail.has("IEND")
        case .webP:
            file.bytes(at: 4, count: 4).integer(at: 0, size: 4, littleEndian: true) == file.size - 8
                && file.size > 8
        default: file.endsWithBox("mdat")
        }
    }

    package func encode(
        _ bitmap: Bitmap, quality: Int = 100, isCompact: Bool = false,
        credits: Credits = Credits(), cancellation: Cancellation? = nil
    )
        throws(ImageError) -> [UInt8]
    {
        precondition(model.map { $0 == bitmap.model } ?? (bitmap.model != .rgb))
        let blocks = [bitmap.gamut == .p3 ? DisplayP3.profile : [], credits.exif, credits.xmp].map(
            Scratch.init(copying:))
        defer { withExtendedLifetime((bitmap, blocks)) {} }
        let bytes = blocks.map { gb_bytes(start: $0.start, size: $0.capacity) }
        var encoding = gb_encoding(
            channels: bitmap.channels, width: Int32(bitmap.width), height: Int32(bitmap.height),
            has_halved_chroma: bitmap.model == .halvedYCbCr, quality: Int32(quality), is_compact: isCompact,
            profile: bytes[0], exif: bytes[1], xmp: bytes[2],
            cancellation: cancellation?.rawFlag.assumingMemoryBound(to: gb_flag.self))
        let file = gb_encode(encoder(), &encoding)
        defer { gb_encoded_free(file) }
        guard file.size > 0 else {
            try cancellation?.check()
            throw ImageError(.outOfResources, "there is not enough memory to encode it")
        }
        return Array(UnsafeBufferPointer(start: file.start, count: file.size))
    }
}
