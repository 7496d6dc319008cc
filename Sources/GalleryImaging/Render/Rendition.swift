internal import CGalleryShims
import GalleryColor

/// A picture as any browser can show it: upright, in sRGB, with no metadata, as JPEG or else as PNG if it
/// has transparency.
public struct Rendition: Hashable, Sendable {
    /// The width in pixels.
    public let width: Int
    /// The height in pixels.
    public let height: Int
    /// `image/jpeg` or `image/png`.
    public let mediaType: String
    /// The encoded file.
    public let bytes: [UInt8]
    /// A tiny copy as a `data:` URL.
    package var placeholder: String?

    package var hasTransparency: Bool { mediaType == "image/png" }

    package init(width: Int, height: Int, mediaType: String, bytes: [UInt8]) {
        self.width = width
        self.height = height
        self.mediaType = mediaType
        self.bytes = bytes
    }

    /// Encodes packed rows of straight RGBA.
    package init(
        pixels: [SIMD4<UInt8>], width: Int, height: Int, isLossless: Bool, plan: RenditionPlan = .embedded
    ) throws(ImageError) {
        precondition(pixels.count == width * height)
        var size = 0
        let encoded = pixels.withUnsafeBytes { pixels in
            let start = pixels.baseAddress?.assumingMemoryBound(to: UInt8.self)
            return isLossless
                ? gb_encode_png(start, Int32(width), Int32(height), &size)
                : gb_encode_jpeg(
                    start, Int32(width), Int32(height), Int32(plan.quality), plan.isCompact, &size)
        }
        guard let encoded else {
            throw ImageError(.outOfResources, "there is not enough memory to encode it")
        }
        defer { gb_encoded_free(encoded) }
        self.width = width
        self.height = height
        mediaType = isLossless ? "image/png" : "image/jpeg"
        bytes = Array(UnsafeBufferPointer(start: encoded, count: size))
    }
}
