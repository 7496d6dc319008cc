import GalleryImaging

/// Runs both JPEG surveyors and libjpeg. `BlockWalker` must give one result with any kernels and piece size.
func fuzzJPEG(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    let source = ByteSource(borrowing: UnsafeRawBufferPointer(start: start, count: count))
    let limits = ImageLimits(pixels: 1 << 16)
    guard let structure = try? JPEGStructure(source: source, limits: limits) else { return 0 }
    let pipeline = PixelPipeline(header: structure.header) { _, _ in }
    _ = try? JPEGDecoder(source: source, limits: limits).decode(into: pipeline)
    guard let coding = try? JPEGCoding(source: source, structure: structure) else { return 0 }
    // A surveyor delivers planes only if its pipeline has a consumer that makes thumbnails.
    let specs = ThumbnailOptions(sizes: [.longerSide(1 + count % 200)], formats: [.jpeg, .png]).specs
    let tree = ThumbnailTree(specs, header: structure.header)
    guard
        let maker = try? ThumbnailMaker(
            specs, tree: tree, header: structure.header, file: ImageFile(.bytes([])))
    else { return 0 }
    let host = PixelPipeline(header: structure.header, consumers: [maker])
    /// Runs a survey with every gauge, so that each kind of survey request is exercised.
    func survey(with surveyor: any Surveyor) {
        let options = MeasureOptions(region: count % 2 == 0 ? .edges : .whole)
        let gauges: [any Gauge] = [
            MeanGauge(header: structure.header, options: options, isExact: false),
            SketchGauge(header: structure.header, options: options, isExact: false),
            HistogramGauge(header: structure.header, options: options, clusterCount: 2, isExact: false),
            AccentGauge(header: structure.header, options: options, isExact: false),
        ]
        guard (try? SurveyRound(gauges: gauges, pipeline: host).run(on: surveyor)) != nil else { return }
        try? host.finishPass()
    }
    guard !structure.frame.isProgressive else {
        guard let blocks = try? ProgressiveBlocks(source: source, coding: coding) else { return 0 }
        if let surveyor = try? ProgressiveSurveyor(source: source, coding: coding, host: host) {
            survey(with: surveyor)
        }
        // Skipping a block and decoding it must take the same bits, so they accept the same files.
        let outcomes: [Bool] = [[], [(row: 0, column: 0)]].map {
            (try? ProgressiveSample(of: $0, source: source, coding: coding, blocks: blocks)) != nil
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
    survey(with: BaselineSurveyor(source: source, coding: coding, host: host))
    return 0
}
