import GalleryColor

/// Estimates a baseline JPEG's mean from its block means, corrected by a sample of fully decoded MCUs.
///
/// Block means miss clipping inside a block and the curvature of a color profile. Both come with detail, and
/// detail costs bits, so an MCU's chance of being sampled grows with its length. Dividing each sampled error
/// by that chance gives an unbiased correction, and the spread of the sample says how far to trust it.
struct BaselineEstimator {
    /// A sixth of the promised level.
    private static let largestStandardError: Double = 0.16

    let source: ByteSource
    let coding: JPEGCoding
    let pipeline: RowPipeline

    /// The mean sRGB levels.
    func mean() throws(Doubt) -> SIMD3<Double> {
        let first = try estimate(samples: 256)
        if first.standardError <= Self.largestStandardError { return first.mean }
        // The error falls with the root of the sample's size. Past a point, libjpeg is the cheaper way.
        let ratio = first.standardError / Self.largestStandardError
        let samples = 256 * max(2 * ratio * ratio, 4)
        try Doubt.unless(samples < Double(coding.rows * coding.columns) / 4)
        let second = try estimate(samples: samples)
        try Doubt.unless(second.standardError <= Self.largestStandardError)
        return second.mean
    }

    func estimate(samples: Double) throws(Doubt) -> (mean: SIMD3<Double>, standardError: Double) {
        var blocks = try BaselineBlocks(source: source, coding: coding)
        let (means, decoder) = (
            BlockMeans(coding: coding, pipeline: pipeline), MCUDecoder(coding: coding, pipeline: pipeline)
        )
        // Video may follow the picture and inflate its length, so some of the chance never depends on that.
        let evenChance = 0.4 * samples / Double(coding.rows * coding.columns)
        let chancePerBit = 0.6 * samples / Double(8 * coding.scans[0].data.count + 1)
        var lottery = Lottery()
        var (total, variance) = (SIMD3<Double>.zero, SIMD3<Double>.zero)
        var previous: SIMD3<Double>?
        var row = 0
        while !blocks.isFinished {
            try blocks.advance(keepingFrom: row - 1)
            while row < blocks.rowsRead - (blocks.isFinished ? 0 : 1) {
                let (values, starts, size) = (
                    blocks.values(inRow: row), blocks.starts(inRow: row), coding.blocksPerMCU
                )
                total += means.sums(of: values, row: row, columns: 0..<coding.columns)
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
                    let correction = error / (chanceBefore(column + 1) - chanceBefore(column))
                    // Differences between neighbors leave out the slow changes that spreading the draws evens out.
                    let change = correction - (previous ?? correction)
                    (total, variance, previous) = (
                        total + correction, variance + change * change / 2, correction
                    )
                }
                row += 1
            }
        }
        let pixels = Double(coding.width * coding.height)
        return (total / pixels, variance.max().squareRoot() / pixels)
    }
}

/// Draws once from each unit of accumulated chance, at a pseudo-random point in it. That spreads the draws
/// over the picture without following any pattern in it, and they are the same on every run.
private struct Lottery {
    private var state: UInt64 = 1
    private var draws: Double = 0
    private var passed: Double = 0
    private var next: Double = 0.5

    /// Goes through `count` more items, and calls `body` with each that is drawn.
    mutating func draw(among count: Int, chanceBefore: (Int) -> Double, _ body: (Int) -> Void) {
        let total = chanceBefore(count)
        while next < passed + total {
            var (low, high) = (0, count)
            while high - low > 1 {
                let middle = (low + high) / 2
                if passed + chanceBefore(middle) <= next { low = middle } else { high = middle }
            }
            body(low)
            state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            draws += 1
            next = draws + Double(state >> 40) / Double(1 << 24)
        }
        passed += total
    }
}
