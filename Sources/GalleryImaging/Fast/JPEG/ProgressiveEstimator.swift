import GalleryColor

/// Estimates a progressive JPEG's mean from its DC scans alone, where the picture leaves little room for error.
struct ProgressiveEstimator {
    /// In levels. The risk is a generous bound: `tools/bench accuracy` shows what errors get past it.
    private static let largestRisk: Double = 1

    let source: ByteSource
    let coding: JPEGCoding
    let pipeline: RowPipeline

    /// The mean sRGB levels.
    func mean() throws(Doubt) -> SIMD3<Double> {
        let blocks = try ProgressiveBlocks(source: source, coding: coding)
        let detail = DetailSurvey(source: source, coding: coding)
        let sample = sample(of: blocks)
        let risk = BlockMeanRisk(coding: coding, detail: detail, pipeline: pipeline).levels(for: sample)
        try Doubt.unless(risk <= Self.largestRisk)

        let means = BlockMeans(coding: coding, pipeline: pipeline)
        let total = (0..<coding.rows).reduce(SIMD3<Double>.zero) { total, row in
            total + means.sums(of: blocks.values(inRow: row), row: row, columns: 0..<coding.columns)
        }
        return total / Double(coding.width * coding.height) + roundingCorrection(sample, detail: detail)
    }

    /// A flat block rounds to a whole level, as `BlockMeans` has it. Detail dithers that rounding away.
    private func roundingCorrection(_ sample: [BlockMeanRisk.Block], detail: DetailSurvey) -> SIMD3<Double> {
        let lost =
            sample.reduce(SIMD3<Double>.zero) { $0 + $1.mean - ($1.mean + 0.5).rounded(.down) }
            / Double(sample.count)
        let detailedShare = SIMD3((0..<3).map { 1 - Math.exponential(-detail.coefficients[$0]) })
        return YCbCr.rgb(lost * detailedShare)
    }

    /// MCUs spread evenly over the picture by the R2 sequence, which no grid in it can line up with.
    private func sample(of blocks: ProgressiveBlocks) -> [BlockMeanRisk.Block] {
        let steps = SIMD3(
            (0..<3).map { coding.isColor || $0 == 0 ? Double(coding.quantization[$0][0]) / 8 : 0 })
        let (size, columns, rows) = (coding.blocksPerMCU, coding.columns, coding.rows)
        func mean(row: Int, column: Int, block: Int) -> SIMD3<Double> {
            let (values, first) = (
                blocks.values(inRow: min(max(row, 0), rows - 1)), min(max(column, 0), columns - 1) * size
            )
            return SIMD3(
                Double(values[first + block]), Double(values[first + max(size - 2, 0)]),
                Double(values[first + size - 1])) * steps
        }
        return (0..<1500).map { index in
            let point = SIMD2(0.754_877_666_247, 0.569_840_290_998) * Double(index) + 0.5
            let place = (point - point.rounded(.down)) * SIMD2(Double(columns), Double(rows))
            let (row, column, block) = (Int(place.y), Int(place.x), index % coding.lumaBlocks)
            let center = mean(row: row, column: column, block: block)
            func contrast(_ down: Int, _ right: Int) -> SIMD3<Double> {
                let difference = mean(row: row + down, column: column + right, block: block) - center
                return difference * difference
            }
            return BlockMeanRisk.Block(
                mean: center, contrast: contrast(-1, 0) + contrast(1, 0) + contrast(0, -1) + contrast(0, 1))
        }
    }
}
