/// How a decoder lays out the samples of a pixel.
package struct SampleLayout: Hashable, Sendable {
    package enum Model: Sendable {
        case gray, rgb, cmyk
        /// CMYK in which zero is full ink, as Adobe's programs write it in JPEG.
        case invertedCMYK
    }

    package static let rgb = SampleLayout(model: .rgb)
    package static let rgba = SampleLayout(model: .rgb, hasAlpha: true)
    package static let gray = SampleLayout(model: .gray)

    package var model: Model
    /// Whether an alpha sample follows the color samples.
    package var hasAlpha: Bool = false
    var isPremultiplied: Bool = false
    /// 8 in a byte, or up to 16 in a `UInt16`.
    package var bits: Int = 8

    package var isCMYK: Bool { model == .cmyk || model == .invertedCMYK }
    package var colorChannels: Int { isCMYK ? 4 : (model == .rgb ? 3 : 1) }
    package var channels: Int { colorChannels + (hasAlpha ? 1 : 0) }
    package var pixelBytes: Int { channels * (bits > 8 ? 2 : 1) }
    /// The channels of the sRGB pixels that a transform makes of these.
    package var outputChannels: Int { hasAlpha ? 4 : 3 }

    /// The layout that transforms take: straight alpha, in all of 8 or 16 bits.
    package var normalized: SampleLayout {
        SampleLayout(model: model, hasAlpha: hasAlpha, bits: bits == 8 && !isPremultiplied ? 8 : 16)
    }

    /// Writes `count` pixels in the normalized layout, which must be a 16-bit one.
    package func normalize(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt16>)
    {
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
