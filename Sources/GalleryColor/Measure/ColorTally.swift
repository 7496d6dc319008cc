/// The counts that a mean needs. They are integers, so the order of the pixels cannot change the result.
package struct ColorTally {
    private let method: ColorMethod
    private var pixelCount: Int64 = 0
    private var sums: SIMD4<Int64> = .zero
    /// For `rms` and `linear`: the alpha seen at each level of red, then green, then blue.
    private var histogram: [Int64]

    package init(method: ColorMethod) {
        self.method = method
        histogram = method == .rms || method == .linear ? Array(repeating: 0, count: 3 * 256) : []
    }

    package mutating func add(_ run: PixelRun) {
        pixelCount += Int64(run.count)
        sums &+= run.weightedSums
        guard !histogram.isEmpty else { return }
        histogram.withUnsafeMutableBufferPointer { histogram in
            run.forEachPixel { red, green, blue, alpha in
                histogram[red] &+= Int64(alpha)
                histogram[256 &+ green] &+= Int64(alpha)
                histogram[512 &+ blue] &+= Int64(alpha)
            }
        }
    }

    /// The color and the coverage. For `dominant`, the color is the plain mean: clustering happens elsewhere.
    package var measurement: ColorMeasurement {
        guard sums.w > 0 else { return ColorMeasurement(color: nil, coverage: 0) }
        let color: SRGBColor =
            switch method {
            case .mean, .dominant: SRGBColor(weightedSums: sums)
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

extension SRGBColor {
    /// The mean of some pixels, from Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha.
    package init(weightedSums sums: SIMD4<Int64>) {
        self.init(levels: SIMD3(Double(sums.x), Double(sums.y), Double(sums.z)) / Double(sums.w))
    }
}
