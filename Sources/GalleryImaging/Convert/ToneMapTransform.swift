import GalleryCodecs
import GalleryColor

/// Brings PQ or HLG to an ordinary screen as Chromium does, by the reference white operator of SMPTE ST 2094-50.
///
/// It scales each pixel by a gain that follows from its largest channel in BT.2020, so hues stay. Light up to reference
/// white is dimmed, by half if the peak is 1,000 nits or more, and a curve takes the rest to full white at the peak.
struct ToneMapTransform: SampleTransform {
    /// In nits. They are ITU-R BT.2408's, and the peak is Chromium's for a file that names none.
    private static let referenceWhite: Double = 203
    private static let usualPeak: Double = 1000
    private static let nitsOfPQ: Double = 10_000
    private static let leastGainOfWhite: Double = 0.5
    /// How far the curve's control point lies from reference white toward where its line would reach full white.
    private static let bend: Double = 0.65
    /// By BT.2100, a screen of 1,000 nits shows HLG's luminance to the power of 1.2.
    private static let systemGamma: Double = 1.2
    private static let luminance = SIMD3(0.2627, 0.6780, 0.0593)

    let layout: SampleLayout
    private let isHLG: Bool
    /// The peak as a multiple of reference white, and at least 1.
    private let peak: Double
    private let gainOfWhite: Double
    private let lights: [Double]
    private let toBT2020: Matrix3
    private let toOutput: Matrix3

    /// The space's matrix leads to the primaries of the output, and `fromBT2020` does too.
    init(space: MatrixSpace, fromBT2020: Matrix3, isHLG: Bool, peakNits: Double?, layout: SampleLayout) {
        let largest = 1 << layout.bits - 1
        self.layout = layout
        self.isHLG = isHLG
        peak = max((peakNits ?? Self.usualPeak) / Self.referenceWhite, 1)
        let headroom = Math.logarithm(peak) / Math.logarithm(Self.usualPeak / Self.referenceWhite)
        gainOfWhite = 1 - (1 - Self.leastGainOfWhite) * min(headroom, 1)
        lights = (0...largest).map { space.light(0, Double($0) / Double(largest)) }
        toBT2020 = fromBT2020.inverse * space.toLinearSRGB
        toOutput = fromBT2020
    }

    func convert(samples: UnsafePointer<some Sample>, count: Int, into output: UnsafeMutablePointer<UInt8>) {
        let spacing = layout.model == .gray ? 0 : 1
        let levels = MatrixTransform.levels
        for index in 0..<count {
            let input = samples + index * layout.channels
            let pixel = output + index * layout.outputChannels
            var light =
                toBT2020
                * SIMD3(lights[Int(input[0])], lights[Int(input[spacing])], lights[Int(input[2 * spacing])])
            let nits =
                isHLG
                ? Self.usualPeak * Math.power(max((light * Self.luminance).sum(), 0), Self.systemGamma - 1)
                : Self.nitsOfPQ
            light *= nits / Self.referenceWhite
            let shown = toOutput * (light * gain(at: light.max()))
            for channel in 0..<3 {
                pixel[channel] =
                    levels[Int(shown[channel].clamped(to: 0...1) * Double(levels.count - 1) + 0.5)]
            }
            if layout.hasAlpha { pixel[3] = input[layout.channels - 1].level }
        }
    }

    /// `light` is 1 at reference white. Above that, the way to the peak is a quadratic Bézier curve.
    private func gain(at light: Double) -> Double {
        // With no headroom there is no curve, and each channel is clipped by itself.
        guard peak > 1 else { return 1 }
        let start = SIMD2(1, gainOfWhite)
        let end = SIMD2(peak, 1)
        guard light > start.x else { return gainOfWhite }
        guard light < end.x else { return 1 / light }
        let control = start + Self.bend * (SIMD2(1 / gainOfWhite, 1) - start)
        let square = start - 2 * control + end
        let slope = 2 * (control - start)
        // This form of the root also holds where the square's factor is zero.
        let rise = light - start.x
        let time = 2 * rise / (slope.x + (slope.x * slope.x + 4 * square.x * rise).squareRoot())
        return (start.y + time * (slope.y + time * square.y)) / light
    }
}
