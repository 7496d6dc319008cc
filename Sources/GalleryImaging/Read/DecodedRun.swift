import GalleryCodecs
import GalleryColor

/// A run of a decoder's pixels on its way to the consumers. It is converted once, and only if one of them asks.
struct DecodedRun {
    /// As the decoder has them. Nil for pixels that are clear, which have no color space.
    let samples: SampleRun?
    private let converter: PixelConverter
    private var converted: PixelRun?

    init(_ samples: SampleRun, converter: PixelConverter) {
        self.samples = samples
        self.converter = converter
    }

    init(clear: PixelRun, converter: PixelConverter) {
        samples = nil
        converted = clear
        self.converter = converter
    }

    /// The color space of the samples.
    var color: SourceColor { converter.color }

    /// In 8-bit sRGB.
    var pixels: PixelRun {
        mutating get {
            // Only a clear run has no samples, and that starts out converted.
            let pixels = converted ?? converter.convert(samples!)
            converted = pixels
            return pixels
        }
    }
}
