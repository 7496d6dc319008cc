import GalleryCodecs
import GalleryColor

/// Tone-maps HDR (PQ or HLG) to SDR as Chromium does, with the reference white operator of SMPTE ST 2094-50.
///
/// Each pixel is scaled by a gain based on its largest BT.2020 channel, which preserves hue. Light up to
/// reference white is dimmed, by half if the peak is 1,000 nits or more. A curve maps the rest, up to the
/// peak, to full white.
struct ToneMapTransform: SampleTransform {
    /// In nits: ITU-R BT.2408's reference white, and the peak that Chromium assumes if a file states none.
    private static let referenceWhite: Double = 203
    private static let usualPeak: Double = 1000
    private static let nitsOfPQ: Double = 10_000
    private static let leastGainOfWhite: Double = 0.5
    /// The Bézier control point, as a fraction of the way from reference white to where a constant gain would
    /// reach full white.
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

    /// Both the space's matrix and `fromBT2020` must convert to the output's primaries.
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

    /// The gain for `light`, where 1 is reference white. From there to the peak, a quadratic Bézier applies.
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
        // This form of the quadratic formula also works when the squared term's coefficient is zero.
        let rise = light - start.x
        let time = 2 * rise / (slope.x + (slope.x * slope.x + 4 * square.x * rise).squareRoot())
        return (start.y + time * (slope.y + time * square.y)) / light
    }
}
