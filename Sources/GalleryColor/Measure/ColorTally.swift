/// The counts that a method needs. They are integers, so the order of the pixels cannot change the result.
struct ColorTally {
    private let options: MeasureOptions
    private var pixelCount: Int = 0
    private var sums: SIMD4<Int> = .zero
    /// For `rms` and `linear`: the alpha seen at each level of red, then green, then blue.
    private var histogram: [Int]
    /// For clustering: the weighted sums of the pixels in each cell of a 32×32×32 grid.
    private var cells: [SIMD4<Int>]

    init(options: MeasureOptions) {
        self.options = options
        histogram =
            options.method == .rms || options.method == .linear ? Array(repeating: 0, count: 3 * 256) : []
        cells = options.clusterCount > 0 ? Array(repeating: .zero, count: 1 << 15) : []
    }

    mutating func add(_ run: PixelRun) {
        pixelCount += run.count
        sums &+= run.weightedSums
        if !histogram.isEmpty {
            histogram.withUnsafeMutableBufferPointer { histogram in
                run.forEachPixel { red, green, blue, alpha in
                    histogram[red] &+= alpha
                    histogram[256 &+ green] &+= alpha
                    histogram[512 &+ blue] &+= alpha
                }
            }
        }
        if !cells.isEmpty {
            cells.withUnsafeMutableBufferPointer { cells in
                run.forEachPixel { red, green, blue, alpha in
                    let cell = (red & 0xf8) &<< 7 | (green & 0xf8) &<< 2 | blue &>> 3
                    cells[cell] &+= SIMD4(red &* alpha, green &* alpha, blue &* alpha, alpha)
                }
            }
        }
    }

    var measurement: ColorMeasurement {
        guard sums.w > 0 else { return ColorMeasurement(color: nil, coverage: 0) }
        let palette =
            cells.isEmpty
            ? [] : Clustering.palette(of: cells.filter { $0.w > 0 }, count: options.clusterCount)
        let color: SRGBColor =
            switch options.method {
            case .mean: SRGBColor(weightedSums: sums)
            case .rms: SRGBColor(components: mean { $0 * $0 }.squareRoot())
            case .linear: SRGBColor(components: SRGBCurve.encode(mean(of: SRGBCurve.decode)))
            case .dominant: palette[0].color
            }
        return ColorMeasurement(
            color: color, coverage: Double(sums.w) / Double(255 * pixelCount),
            palette: options.paletteSize > 0 ? palette : [])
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
    init(weightedSums sums: SIMD4<Int>) {
        self.init(levels: SIMD3(Double(sums.x), Double(sums.y), Double(sums.z)) / Double(sums.w))
    }
}
