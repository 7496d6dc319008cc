internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// A color space that is three curves and a matrix, as nearly all RGB and gray spaces are.
struct MatrixSpace {
    /// The linear light of a channel's sample, both in 0...1.
    let light: (_ channel: Int, _ sample: Double) -> Double
    let toLinearSRGB: Matrix3

    private var entries: [SIMD3<Double>] { [toLinearSRGB.top, toLinearSRGB.middle, toLinearSRGB.bottom] }

    /// Whether the matrix's entries are small enough to come from real primaries. False for NaN.
    var isPlausible: Bool { entries.allSatisfy { all($0 .> -16 .& $0 .< 16) } }

    /// Whether a primary lies clearly outside sRGB, which shows as a negative entry in the matrix.
    var isWiderThanSRGB: Bool { entries.contains { $0.min() < -0.03 } }

    /// Whether the space differs from sRGB by no more than the many sRGB profiles do from one another.
    var isSRGB: Bool {
        (0..<3).allSatisfy { channel in
            var difference = entries[channel]
            difference[channel] -= 1
            return all(difference .> -0.001 .& difference .< 0.001)
                && stride(from: 0.0, through: 255, by: 3).allSatisfy { level in
                    abs(SRGBCurve.encode(light(channel, level / 255)) * 255 - level) < 0.5
                }
        }
    }
}

/// Converts through a `MatrixSpace` with tables of integers, at the full depth of the samples.
struct MatrixTransform: PixelTransform {
    private static let whiteStep = Int(GB_WHITE_STEP)

    /// The sRGB level for each step of linear light, from 0 to `whiteStep`.
    static let levels: [UInt8] = (0...255).reduce(into: []) { (table: inout [UInt8], level: UInt8) in
        let end = Int(SRGBCurve.decode((Double(level) + 0.5) / 255) * Double(whiteStep))
        table += repeatElement(level, count: min(end, whiteStep) + 1 - table.count)
    }

    private let layout: SampleLayout
    /// For each channel in turn, the linear sRGB that each sample value contributes.
    private let contributions: [SIMD4<Int32>]

    /// The space must be plausible, which keeps the sums within 32 bits.
    init(space: MatrixSpace, layout: SampleLayout) {
        let columns = space.toLinearSRGB.transposed
        let count = 1 << layout.bits
        let scale = Double(Self.whiteStep << GB_STEP_FRACTION_BITS)
        self.layout = layout
        contributions = [columns.top, columns.middle, columns.bottom].enumerated().flatMap {
            channel, column in
            (0..<count).map { sample in
                let light = space.light(channel, Double(sample) / Double(count - 1)).clamped(to: 0...1)
                return SIMD4<Int32>(SIMD4(column * light * scale, 0), rounding: .toNearestOrEven)
            }
        }
    }

    func convert(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt8>) {
        contributions.withUnsafeBytes { contributions in
            Self.levels.withUnsafeBufferPointer { levels in
                var tables = gb_color_tables(
                    contributions: contributions.baseAddress, levels: levels.baseAddress,
                    channels: layout.channels, is_deep: layout.bits > 8)
                gb_convert_pixels(&tables, pixels, count, output)
            }
        }
    }
}
