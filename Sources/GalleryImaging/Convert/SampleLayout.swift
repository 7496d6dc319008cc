/// How a decoder lays out the samples of a pixel.
struct SampleLayout: Hashable {
    enum Model {
        case gray, rgb, cmyk
        /// CMYK in which zero is full ink, as Adobe's programs write it in JPEG.
        case invertedCMYK
    }

    var model: Model
    /// Whether an alpha sample follows the color samples.
    var hasAlpha: Bool = false
    var isPremultiplied: Bool = false
    /// 8 in a byte, or up to 16 in a `UInt16`.
    var bits: Int = 8

    var isCMYK: Bool { model == .cmyk || model == .invertedCMYK }
    var colorChannels: Int { isCMYK ? 4 : (model == .rgb ? 3 : 1) }
    var channels: Int { colorChannels + (hasAlpha ? 1 : 0) }
    var pixelBytes: Int { channels * (bits > 8 ? 2 : 1) }
    /// The channels of the sRGB pixels that a transform makes of these.
    var outputChannels: Int { hasAlpha ? 4 : 3 }

    /// The layout that transforms take: straight alpha, in all of 8 or 16 bits.
    var normalized: SampleLayout {
        SampleLayout(model: model, hasAlpha: hasAlpha, bits: bits == 8 && !isPremultiplied ? 8 : 16)
    }

    /// Writes `count` pixels in the normalized layout, which must be a 16-bit one.
    func normalize(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt16>) {
        let channels = channels
        let colorChannels = colorChannels
        let maximum = UInt32(1 << bits - 1)
        func sample(_ index: Int) -> UInt32 {
            bits == 8
                ? UInt32(pixels.load(fromByteOffset: index, as: UInt8.self))
                : UInt32(pixels.load(fromByteOffset: 2 * index, as: UInt16.self))
        }
        for first in stride(from: 0, to: count * channels, by: channels) {
            let colorScale = isPremultiplied ? max(min(sample(first + colorChannels), maximum), 1) : maximum
            for channel in 0..<channels {
                let scale = channel < colorChannels ? colorScale : maximum
                output[first + channel] = UInt16(
                    (min(sample(first + channel), scale) * 65_535 + scale / 2) / scale)
            }
        }
    }
}

/// A sample of a normalized layout.
protocol Sample: FixedWidthInteger, UnsignedInteger {
    /// The nearest 8-bit level.
    var level: UInt8 { get }
}

extension UInt8: Sample {
    var level: UInt8 { self }
}

extension UInt16: Sample {
    var level: UInt8 { UInt8(truncatingIfNeeded: (UInt32(self) + 128) / 257) }
}
