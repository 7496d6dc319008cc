import GalleryCodecs

/// Turns pixels of one normalized layout into 8-bit sRGB: RGB, or RGBA if the layout has alpha.
protocol PixelTransform: Sendable {
    func convert(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt8>)
}

/// A transform that is written once for samples of either depth.
protocol SampleTransform: PixelTransform {
    var layout: SampleLayout { get }

    func convert(samples: UnsafePointer<some Sample>, count: Int, into output: UnsafeMutablePointer<UInt8>)
}

extension SampleTransform {
    func convert(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt8>) {
        if layout.bits == 8 {
            convert(samples: pixels.assumingMemoryBound(to: UInt8.self), count: count, into: output)
        } else {
            convert(samples: pixels.assumingMemoryBound(to: UInt16.self), count: count, into: output)
        }
    }
}

/// Rearranges samples that are sRGB already. For CMYK, it multiplies out the inks, as browsers do when there
/// is no profile.
struct PlainTransform: SampleTransform {
    let layout: SampleLayout

    func convert(samples: UnsafePointer<some Sample>, count: Int, into output: UnsafeMutablePointer<UInt8>) {
        var input = samples
        var output = output
        let channels = layout.channels
        let spacing = layout.model == .gray ? 0 : 1
        let isCMYK = layout.isCMYK
        let inkToPaper: UInt8 = layout.model == .cmyk ? 255 : 0
        for _ in 0..<count {
            for channel in 0..<3 {
                let level = input[channel &* spacing].level
                output[channel] =
                    isCMYK
                    ? UInt8((Int(level ^ inkToPaper) * Int(input[3].level ^ inkToPaper) + 127) / 255) : level
            }
            if layout.hasAlpha { output[3] = input[channels &- 1].level }
            input = input + channels
            output = output + layout.outputChannels
        }
    }
}
