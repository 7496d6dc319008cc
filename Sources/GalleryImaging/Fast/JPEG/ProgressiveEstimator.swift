import GalleryColor

/// Estimates a progressive JPEG's mean from its DC scans alone, where the picture leaves little room for error.
/// Elsewhere it corrects the block means by a sample, which costs a walk through all the other scans.
struct ProgressiveEstimator {
    /// In levels. `tools/search-accuracy` shows what errors get past it.
    private static let largestRisk: Double = 1
    /// Nothing says beforehand which MCUs are detailed, so it takes many to be sure of meeting rare ones.
    private static let samples: Double = 1024

    let source: ByteSource
    let coding: JPEGCoding
    let pipeline: RowPipeline

    /// The mean sRGB levels.
    func mean() throws(Doubt) -> SIMD3<Double> {
        let blocks = try ProgressiveBlocks(source: source, coding: coding)
        let means = BlockMeans(coding: coding, pipeline: pipeline)
        var flat = CorrectedMean(coding: coding)
        for row in 0..<coding.rows {
            flat.add(
                flatSums: means.sums(of: blocks.values(inRow: row), row: row, columns: 0..<coding.columns))
        }
        // How a color profile bends a block's mean depends on the very pixels in it, so that always takes a sample.
        if !pipeline.convertsColor(of: coding.layout) {
            let detail = DetailSurvey(source: source, coding: coding)
            let whole = PixelArea(x: 0..<coding.width, y: 0..<coding.height)
            let risk = BlockMeanRisk(coding: coding, blocks: blocks, detail: detail, areas: [whole])
            if risk.levels <= Self.largestRisk {
                return flat.mean + roundingCorrection(risk.points.map(blocks.mean), detail: detail)
            }
        }
        return try CorrectedMean.settle(coding: coding, samples: Self.samples) { samples throws(Doubt) in
            try correct(flat, of: blocks, samples: samples)
        }
    }

    func correct(_ flat: CorrectedMean, of blocks: ProgressiveBlocks, samples: Double) throws(Doubt)
        -> CorrectedMean
    {
        let count = coding.rows * coding.columns
        let chance = min(samples / Double(count), 1)
        var lottery = Lottery()
        var places = [ProgressiveSample.Place]()
        lottery.draw(
            among: count, chanceBefore: { chance * Double($0) },
            { places.append(($0 / coding.columns, $0 % coding.columns)) })
        let sample = try ProgressiveSample(of: places, source: source, coding: coding, blocks: blocks)
        let means = BlockMeans(coding: coding, pipeline: pipeline)
        let decoder = MCUDecoder(coding: coding, pipeline: pipeline)
        var result = flat
        for (row, column) in places {
            let error =
                decoder.sums(row: row, column: column, of: sample)
                - means.sums(of: blocks.values(inRow: row), row: row, columns: column..<column + 1)
            result.add(error: error, chance: chance)
        }
        return result
    }

    /// A flat block rounds to a whole level, as `BlockMeans` has it. Detail dithers that rounding away.
    private func roundingCorrection(_ sample: [SIMD3<Double>], detail: DetailSurvey) -> SIMD3<Double> {
        let lost =
            sample.reduce(SIMD3<Double>.zero) { $0 + $1 - ($1 + 0.5).rounded(.down) }
            / Double(sample.count)
        let detailedShare = SIMD3((0..<3).map { 1 - Math.exponential(-detail.coefficients[$0]) })
        return YCbCrCanvas.rgb(lost * detailedShare)
    }
}
