import GalleryCodecs
import GalleryColor

/// A run of a decoder's pixels on its way to the consumers. It is converted at most once, on demand.
struct DecodedRun {
    /// The samples as the decoder gave them. Nil for transparent filler, which has no color space.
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

    /// The run in 8-bit sRGB.
    var pixels: PixelRun {
        mutating get {
            // Only a clear run has no samples, and that starts out converted.
            let pixels = converted ?? converter.convert(samples!)
            converted = pixels
            return pixels
        }
    }
}
