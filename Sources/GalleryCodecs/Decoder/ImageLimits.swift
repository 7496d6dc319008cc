import GalleryColor

/// The limits on an image's size. Each is checked before the memory or time is spent.
package struct ImageLimits {
    /// The longest side, in pixels. It keeps one row, at any depth, within a few megabytes.
    static let side: Int = 1_000_000
    /// Each scan of a JPEG is a pass over the whole image, and real encoders write about ten.
    static let jpegScans: Int = 256
    static let profileBytes: Int = 8 << 20
    /// For the formats whose libraries load metadata along with the header. The others skip it unread.
    static let metadataBytes: Int = 16 << 20

    static let profileError = ImageError(
        .tooLarge, "its color profile is larger than the limit of \(profileBytes >> 20) MiB")
    static let metadataError = ImageError(
        .tooLarge, "its metadata is larger than the limit of \(metadataBytes >> 20) MiB")

    package static let defaultPixels: Int = 512_000_000

    package let pixels: Int
    /// The ids of the formats to read. Nil stands for the default ones.
    package var formats: Set<String>?

    package init(pixels: Int = defaultPixels, formats: Set<String>? = nil) {
        self.pixels = pixels
        self.formats = formats
    }

    /// The limits for a picture together with what pads it to whole tiles.
    var allowingPadding: ImageLimits { ImageLimits(pixels: min(pixels, .max / 4) * 2 + (1 << 20)) }

    func check(width: Int, height: Int) throws(ImageError) {
        guard width > 0, height > 0 else {
            throw ImageError(.corrupt, "it has no pixels: \(width)×\(height)")
        }
        guard width <= Self.side, height <= Self.side else {
            throw ImageError(.tooLarge, "\(width)×\(height) pixels is past the limit of \(Self.side) a side")
        }
        guard width * height <= pixels else {
            throw ImageError(
                .tooLarge,
                "\(width)×\(height) pixels is past the limit of \(pixels) pixels in all",
                cause: .pastPixelLimit)
        }
    }
}
