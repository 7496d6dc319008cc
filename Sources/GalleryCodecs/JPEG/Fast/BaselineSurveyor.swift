import GalleryColor

/// Surveys a baseline JPEG in one walk through its scan: every block's mean, and a sample of decoded MCUs.
///
/// Errors come with detail, and detail costs bits, so an MCU's chance of being sampled grows with its length.
final class BaselineSurveyor: Surveyor {
    /// A longer scan is walked again for each survey, so that memory does not grow with the picture.
    private static let mostBytesKept: Int = 12 << 20
    /// A walk this small stays in the processor's cache, and costs nothing to keep.
    private static let bytesKeptFreely: Int = 256 << 10
    /// The share of an MCU's chance that ignores its length, since appended video may inflate the scan.
    private static let evenShare: Double = 0.4

    private let source: ByteSource
    private let coding: JPEGCoding
    private let host: (any DecodingHost)?
    /// The blocks of the whole scan, kept for the next survey.
    private var kept: BaselineBlocks?

    init(source: ByteSource, coding: JPEGCoding, host: (any DecodingHost)? = nil) {
        self.source = source
        self.coding = coding
        self.host = host
    }

    func read(_ surveys: [Survey]) throws -> [SurveyReport] {
        let mostKept = surveys.contains(where: \.isOftenRepeated) ? Self.mostBytesKept : Self.bytesKeptFreely
        let keeps = kept != nil || coding.walkBytes <= mostKept
        var blocks = try kept ?? BaselineBlocks(source: source, coding: coding)
        if keeps, kept == nil { blocks.reserveForAll() }
        let samplesAnEffort = coding.samples(oneIn: 8, within: 64...256)
        let means = BlockMeans(coding: coding)
        let decoder = MCUDecoder(coding: coding)
        var samples = surveys.map { MCUSample(of: $0.request, count: samplesAnEffort, coding: coding) }
        let bitsAnMCU = Double(8 * coding.scans[0].data.count + 1) / Double(coding.rows * coding.columns)
        let picture = host?.picture.map { (sink: $0, planes: ReducedPlanes.all(coding: coding, for: $0)) }
        if picture != nil { try host?.reserveMemory(bytes: 0) }
        var row = 0
        repeat {
            if !blocks.isFinished { try blocks.advance(keepingFrom: keeps ? 0 : row - 1) }
            // An MCU's chroma is blended with that of the row below, which must have been read too.
            while row < blocks.rowsRead - (blocks.isFinished ? 0 : 1) {
                let values = blocks.values(inRow: row)
                means.deliver(values, row: row, to: surveys)
                if let picture {
                    for planes in picture.planes {
                        try planes.deliver(row: row, of: blocks, to: picture.sink)
                    }
                }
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
        } while !blocks.isFinished
        if keeps { kept = blocks }
        return surveys.map { _ in .sampledBlocks(mostEffort: coding.mostSamples / samplesAnEffort) }
    }
}
