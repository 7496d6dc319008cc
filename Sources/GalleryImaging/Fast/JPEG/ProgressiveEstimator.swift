import GalleryColor

/// Estimates a progressive JPEG's mean from its DC scans alone, where the picture leaves little room for error.
/// Elsewhere it corrects the block means by a sample, which costs a walk through all the other scans.
struct ProgressiveEstimator {
    /// In levels. The risk is a generous bound: `tools/bench accuracy` shows what errors get past it.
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
        let (detail, sample) = (DetailSurvey(source: source, coding: coding), sample(of: blocks))
        let risk = BlockMeanRisk(coding: coding, detail: detail, pipeline: pipeline).levels(for: sample)
        if risk <= Self.largestRisk { return flat.mean + roundingCorrection(sample, detail: detail) }
        return try CorrectedMean.settle(coding: coding, samples: Self.samples) { samples throws(Doubt) in
            try correct(flat, of: blocks, samples: samples)
        }
    }

    func correct(_ flat: CorrectedMean, of blocks: ProgressiveBlocks, samples: Double) throws(Doubt)
        -> CorrectedMean
    {
        let count = coding.rows * coding.columns
        let chance = min(samples / Double(count), 1)
        var (lottery, places) = (Lottery(), [ProgressiveSample.Place]())
        lottery.draw(
            among: count, chanceBefore: { chance * Double($0) },
            { places.append(($0 / coding.columns, $0 % coding.columns)) })
        let sample = try ProgressiveSample(of: places, source: source, coding: coding, blocks: blocks)
        let (means, decoder) = (
            BlockMeans(coding: coding, pipeline: pipeline), MCUDecoder(coding: coding, pipeline: pipeline)
        )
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
    private func roundingCorrection(_ sample: [BlockMeanRisk.Block], detail: DetailSurvey) -> SIMD3<Double> {
        let lost =
            sample.reduce(SIMD3<Double>.zero) { $0 + $1.mean - ($1.mean + 0.5).rounded(.down) }
            / Double(sample.count)
        let detailedShare = SIMD3((0..<3).map { 1 - Math.exponential(-detail.coefficients[$0]) })
        return YCbCrCanvas.rgb(lost * detailedShare)
    }

    /// MCUs spread evenly over the picture by the R2 sequence, which no grid in it can line up with.
    private func sample(of blocks: ProgressiveBlocks) -> [BlockMeanRisk.Block] {
        let steps = SIMD3<Double>(coding.dcSteps) / 8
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
