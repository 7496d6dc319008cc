internal import CGalleryShims
import GalleryColor

/// Buffers for a run of a JPEG's pixels, one plane for each component, and their conversion to RGB.
///
/// Invariant: users write no more than `capacity` values to a plane.
struct YCbCrCanvas {
    /// What a level of each chroma component adds to red, green and blue, by JFIF.
    private static let blueGains = SIMD3(0, -0.344_136, 1.772)
    private static let redGains = SIMD3(1.402, -0.714_136, 0)

    let luma: Scratch<Int16>
    let blue: Scratch<Int16>
    let red: Scratch<Int16>
    var kernels: Kernels = .fastest

    private let pixels: Scratch<UInt8>
    private let layout: SampleLayout

    init(capacity: Int, layout: SampleLayout) {
        luma = Scratch(capacity: capacity)
        blue = Scratch(capacity: capacity)
        red = Scratch(capacity: capacity)
        pixels = Scratch(capacity: 3 * capacity)
        self.layout = layout
    }

    /// Converts the first `count` pixels, which stay valid until the next call. Values are centered on zero,
    /// in units of `eighths` / 8 levels. For DC values, pass their quantization steps. Gray has only luma.
    func run(count: Int, eighths: SIMD3<Int32> = SIMD3(repeating: 8)) -> SampleRun {
        let luma = gb_component(values: luma.start, step: eighths.x)
        if layout.model == .gray {
            gb_paint_gray(luma, count, pixels.start)
        } else {
            gb_paint_rgb(
                luma, gb_component(values: blue.start, step: eighths.y),
                gb_component(values: red.start, step: eighths.z),
                count, pixels.start, kernels == .portable)
        }
        return SampleRun(start: pixels.start, count: count, layout: layout)
    }

    /// What amounts of luma and chroma add to red, green and blue, unrounded and unclipped.
    static func rgb(_ value: SIMD3<Double>) -> SIMD3<Double> {
        blueGains * value.y + redGains * value.z + value.x
    }

    /// The variance in red, green and blue of independent variations in luma and chroma.
    static func rgbVariance(_ variance: SIMD3<Double>) -> SIMD3<Double> {
        blueGains * blueGains * variance.y + redGains * redGains * variance.z + variance.x
    }
}
