import GalleryImaging

/// Runs both JPEG estimators and libjpeg, and requires the walker's kernels and lane layouts to agree.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    let source = ByteSource(borrowing: UnsafeRawBufferPointer(start: start, count: count))
    let limits = ImageLimits(pixels: 1 << 16)
    guard let structure = try? JPEGStructure(source: source, limits: limits) else { return 0 }
    let pipeline = RowPipeline(header: structure.header, cancellation: nil) { _, _ in }
    _ = try? JPEGDecoder(source: source, limits: limits).decode(into: pipeline, shrink: 1)
    guard let coding = try? JPEGCoding(source: source, structure: structure) else { return 0 }
    guard !structure.frame.isProgressive else {
        let estimator = ProgressiveEstimator(source: source, coding: coding, pipeline: pipeline)
        _ = try? estimator.mean()
        guard let blocks = try? ProgressiveBlocks(source: source, coding: coding) else { return 0 }
        // Skipping a block and decoding it must take the same bits, so they accept the same files.
        let outcomes: [Bool] = [1, 40].map {
            (try? estimator.correct(CorrectedMean(coding: coding), of: blocks, samples: $0)) != nil
        }
        precondition(outcomes[0] == outcomes[1])
        return 0
    }
    func values(_ kernels: Kernels, pieceBytes: Int) throws -> [Int16] {
        var blocks = try BaselineBlocks(
            source: source, coding: coding, kernels: kernels, pieceBytes: pieceBytes)
        var (values, row): ([Int16], Int) = ([], 0)
        while !blocks.isFinished {
            try blocks.advance(keepingFrom: row)
            values += (row..<blocks.rowsRead).flatMap(blocks.values(inRow:))
            row = blocks.rowsRead
        }
        return values
    }
    if let first = try? values(.portable, pieceBytes: 96),
        let second = try? values(.fastest, pieceBytes: 4096)
    {
        precondition(first == second)
    }
    _ = try? BaselineEstimator(source: source, coding: coding, pipeline: pipeline).estimate(samples: 8)
    return 0
}
