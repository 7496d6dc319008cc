/// Makes a picture's ThumbHash.
///
/// An amplitude of zero falls exactly between two 4-bit values, so rounding errors decide which it gets. To
/// give the same bytes as the reference encoder, this sums the same way: in single precision, pixel by pixel.
struct ThumbHashEncoder {
    /// One lane for each horizontal frequency.
    private typealias Waves = SIMD8<Float>

    private let width: Int
    private let height: Int
    private let hasAlpha: Bool
    /// Brightness, yellow against blue, red against green, and alpha.
    private let channels: [SIMD4<Float>]

    init(_ picture: SmallPicture) {
        width = picture.width
        height = picture.height
        hasAlpha = !picture.isOpaque
        let bytes = picture.bytes
        let premultiplied: [SIMD4<Float>] = stride(from: 0, to: bytes.count, by: 4).map { first in
            let alpha = Float(bytes[first + 3]) / 255
            let levels = SIMD3(Float(bytes[first]), Float(bytes[first + 1]), Float(bytes[first + 2]))
            return SIMD4(alpha / 255 * levels, alpha)
        }
        let total = premultiplied.reduce(.zero, +)
        let mean = total.w > 0 ? total / total.w : .zero
        channels = premultiplied.map { pixel in
            let rgb = mean * (1 - pixel.w) + pixel
            return SIMD4((rgb.x + rgb.y + rgb.z) / 3, (rgb.x + rgb.y) / 2 - rgb.z, rgb.x - rgb.y, pixel.w)
        }
    }

    var bytes: [UInt8] {
        var header = ThumbHashHeader(width: width, height: height, hasAlpha: hasAlpha)
        let terms = header.terms
        let across = Self.waves(length: width)
        let down = Self.waves(length: height)
        let amplitudes = header.sizes.enumerated().map { channel, size in
            (0..<size.down).map { rowOfAmplitudes(of: channel, across: across, down: down, frequency: $0) }
        }
        var scales = SIMD4<Float>.zero
        for term in terms {
            scales[term.channel] = max(
                scales[term.channel], abs(amplitudes[term.channel][term.down][term.across]))
        }
        header.scales = SIMD4(scales)
        for channel in amplitudes.indices { header.means[channel] = Double(amplitudes[channel][0][0]) }

        var bytes = header.bytes + repeatElement(0, count: header.hashSize - header.size)
        for (index, term) in terms.enumerated() where scales[term.channel] > 0 {
            let share = 0.5 + 0.5 / scales[term.channel] * amplitudes[term.channel][term.down][term.across]
            bytes[header.size + index / 2] |= UInt8(
                ThumbHashHeader.digit(Double(share), most: 15) << (4 * (index % 2)))
        }
        return bytes
    }

    private func rowOfAmplitudes(of channel: Int, across: [Waves], down: [Waves], frequency: Int) -> Waves {
        var sums = Waves.zero
        channels.withUnsafeBufferPointer { channels in
            across.withUnsafeBufferPointer { across in
                for y in 0..<height {
                    let wave = down[y][frequency]
                    for x in 0..<width { sums += channels[y &* width &+ x][channel] * across[x] * wave }
                }
            }
        }
        return sums / Float(width * height)
    }

    /// Each frequency's value at the center of each pixel along an axis.
    private static func waves(length: Int) -> [Waves] {
        let step = Float(Double.pi) / Float(length)
        return (0..<length).map { place in
            Waves(
                (0..<Waves.scalarCount).map {
                    Float(Math.cosine(Double(step * Float($0) * (Float(place) + 0.5))))
                })
        }
    }
}
