/// Takes an image's pixels a run at a time, in any order, and gives its color.
///
/// Everything is counted in integers, so the order of the runs cannot change the result.
package struct ColorAccumulator {
    private let options: MeasureOptions
    private var pixelCount: Int = 0
    private var sums: SIMD4<Int> = .zero
    /// The alpha seen at each level of red, then green, then blue. Empty when the sums are enough.
    private var histogram: [Int]

    /// Creates an accumulator for an image of this size as stored, before `orientation` turns it upright.
    package init(width: Int, height: Int, orientation: Orientation = .upright, options: MeasureOptions) {
        self.options = options
        histogram = options.needsOnlySums ? [] : Array(repeating: 0, count: 3 * 256)
    }

    package mutating func add(_ run: PixelRun, at placement: RunPlacement) {
        pixelCount += run.count
        sums &+= run.weightedSums
        guard !histogram.isEmpty else { return }
        histogram.withUnsafeMutableBufferPointer { histogram in
            run.forEachPixel { red, green, blue, alpha in
                histogram[red] &+= alpha
                histogram[256 &+ green] &+= alpha
                histogram[512 &+ blue] &+= alpha
            }
        }
    }

    package var measurement: ColorMeasurement {
        guard sums.w > 0 else { return ColorMeasurement(color: nil, coverage: 0) }
        let color: SRGBColor =
            switch options.method {
            case .mean: SRGBColor(levels: SIMD3<Double>(SIMD3(sums.x, sums.y, sums.z)) / Double(sums.w))
            case .rms: SRGBColor(components: mean { $0 * $0 }.squareRoot())
            case .linear: SRGBColor(components: SRGBCurve.encode(mean(of: SRGBCurve.decode)))
            }
        return ColorMeasurement(color: color, coverage: Double(sums.w) / Double(255 * pixelCount))
    }

    private func mean(of transform: (Double) -> Double) -> SIMD3<Double> {
        var total = SIMD3<Double>.zero
        for level in 0..<256 {
            let weights = SIMD3(histogram[level], histogram[256 + level], histogram[512 + level])
            total += SIMD3<Double>(weights) * transform(Double(level) / 255)
        }
        return total / Double(sums.w)
    }
}
