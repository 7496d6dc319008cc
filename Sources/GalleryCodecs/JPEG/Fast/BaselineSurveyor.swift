import GalleryColor

/// Surveys a baseline JPEG: every block's mean, and a sample of fully decoded MCUs, in one walk through the scan.
///
/// Errors come with detail, and detail costs bits, so an MCU's chance of being sampled grows with its length.
struct BaselineSurveyor: Surveyor {
    private static let samplesAnEffort: Double = 256
    /// Video may follow the picture and inflate its length, so this much of the chance never depends on that.
    private static let evenShare: Double = 0.4

    let source: ByteSource
    let coding: JPEGCoding

    func read(_ surveys: [Survey]) throws(Doubt) -> [SurveyReport] {
        var blocks = try BaselineBlocks(source: source, coding: coding)
        let means = BlockMeans(coding: coding)
        let decoder = MCUDecoder(coding: coding)
        var samples = surveys.map { MCUSample(of: $0.request, count: Self.samplesAnEffort, coding: coding) }
        let bitsAnMCU = Double(8 * coding.scans[0].data.count + 1) / Double(coding.rows * coding.columns)
        var row = 0
        while !blocks.isFinished {
            try blocks.advance(keepingFrom: row - 1)
            // An MCU's chroma is blended with that of the row below, which must have been read too.
            while row < blocks.rowsRead - (blocks.isFinished ? 0 : 1) {
                let values = blocks.values(inRow: row)
                means.deliver(values, row: row, to: surveys)
                let starts = blocks.starts(inRow: row)
                let end = row + 1 < coding.rows ? blocks.starts(inRow: row + 1)[0] : starts[starts.count - 1]
                func worth(before column: Int) -> Double {
                    let block = column * coding.blocksPerMCU
                    let bits = (block < starts.count ? starts[block] : end) - starts[0]
                    return Self.evenShare * Double(column) + (1 - Self.evenShare) * Double(bits) / bitsAnMCU
                }
                for index in samples.indices {
                    samples[index].draw(inRow: row, worthBefore: worth) { column, weight in
                        let place = MCUSample.Draw(row: row, column: column, weight: weight)
                        surveys[index].addPatch(decoder.patch(place, of: blocks, values: values))
                    }
                }
                row += 1
            }
        }
        return surveys.map { _ in .sampledBlocks(mostEffort: coding.mostSamples / Self.samplesAnEffort) }
    }
}
