import GalleryColor

/// Estimates a baseline JPEG's mean from its block means, corrected by a sample of fully decoded MCUs.
///
/// Errors come with detail, and detail costs bits, so an MCU's chance of being sampled grows with its length.
struct BaselineEstimator {
    let source: ByteSource
    let coding: JPEGCoding
    let pipeline: RowPipeline

    /// The mean sRGB levels.
    func mean() throws(Doubt) -> SIMD3<Double> {
        try CorrectedMean.settle(coding: coding, samples: 256, estimate: estimate)
    }

    func estimate(samples: Double) throws(Doubt) -> CorrectedMean {
        var blocks = try BaselineBlocks(source: source, coding: coding)
        let means = BlockMeans(coding: coding, pipeline: pipeline)
        let decoder = MCUDecoder(coding: coding, pipeline: pipeline)
        // Video may follow the picture and inflate its length, so some of the chance never depends on that.
        let evenChance = 0.4 * samples / Double(coding.rows * coding.columns)
        let chancePerBit = 0.6 * samples / Double(8 * coding.scans[0].data.count + 1)
        var lottery = Lottery()
        var result = CorrectedMean(coding: coding)
        var row = 0
        while !blocks.isFinished {
            try blocks.advance(keepingFrom: row - 1)
            while row < blocks.rowsRead - (blocks.isFinished ? 0 : 1) {
                let values = blocks.values(inRow: row)
                let starts = blocks.starts(inRow: row)
                let size = coding.blocksPerMCU
                result.add(flatSums: means.sums(of: values, row: row, columns: 0..<coding.columns))
                let rowEnd =
                    row + 1 < coding.rows ? blocks.starts(inRow: row + 1)[0] : starts[starts.count - 1]
                let chanceBefore: (Int) -> Double = { column in
                    let bits = (column * size < starts.count ? starts[column * size] : rowEnd) - starts[0]
                    return evenChance * Double(column) + chancePerBit * Double(bits)
                }
                lottery.draw(among: coding.columns, chanceBefore: chanceBefore) { column in
                    let error =
                        decoder.sums(row: row, column: column, of: blocks)
                        - means.sums(of: values, row: row, columns: column..<column + 1)
                    result.add(error: error, chance: chanceBefore(column + 1) - chanceBefore(column))
                }
                row += 1
            }
        }
        return result
    }
}
