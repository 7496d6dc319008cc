internal import CGalleryShims

/// Streams through a baseline scan, and keeps the DC value and the bit position of its most recent blocks.
struct BaselineBlocks: BlockStore, BlockLines {
    /// Encoders leave a few bytes before the end marker, and libjpeg ignores them too.
    private static let harmlessTrailingBits: Int = 8 * 24
    /// An unfinished stretch stops this far before the window's end, so that no step looks past it.
    private static let lookaheadBits: Int = 64

    let coding: JPEGCoding
    /// The tables of each block in an MCU, which `coding` owns.
    private let tables: [gb_block_tables]
    private let walker: BlockWalker
    private let kernels: Kernels
    private let pieceBytes: Int
    private let total: Int
    private let intervalBlocks: Int

    private var window: EntropyWindow
    private var place: BlockWalker.Place = (0, 0)
    /// Invariant: both hold `count - first` entries, for the blocks from `first` on.
    private let starts = Scratch<UInt32>(unclearedCapacity: 0)
    private let values = Scratch<Int16>(unclearedCapacity: 0)
    private var first: Int = 0
    private var count: Int = 0
    /// The next block's bit position, and the number of the first block after the current restart interval.
    private var nextStart: UInt32 = 0
    private var intervalEnd: Int
    /// The latest DC value of each component.
    private let predictors = Scratch<Int32>(capacity: 3)

    /// Tests pass a small `pieceBytes`, so that a small image crosses many windows and lanes.
    init(source: ByteSource, coding: JPEGCoding, kernels: Kernels = .fastest, pieceBytes: Int = 1 << 17)
        throws(Doubt)
    {
        let scan = coding.scans[0]
        try Doubt.unless(
            coding.scans.count == 1 && scan.parts.count == coding.quantization.count,
            else: "its components are in separate scans")
        self.coding = coding
        self.kernels = kernels
        self.pieceBytes = pieceBytes
        tables = try coding.blockComponents.map { component throws(Doubt) in
            guard let dc = scan.parts[component].dc, let ac = scan.parts[component].ac else {
                throw Doubt("a Huffman table is missing")
            }
            return gb_block_tables(dc: dc.raw, ac: ac.raw, steps: coding.quantization[component].start)
        }
        walker = try BlockWalker(tables: tables, kernels: kernels, shortestLane: pieceBytes / 4)
        window = EntropyWindow(source: source, start: scan.data.lowerBound)
        total = coding.rows * coding.blocksPerRow
        intervalBlocks = scan.restartInterval > 0 ? scan.restartInterval * coding.blocksPerMCU : total
        intervalEnd = min(intervalBlocks, total)
    }

    /// How many rows of MCUs have been read whole.
    var rowsRead: Int { count / coding.blocksPerRow }
    var isFinished: Bool { window.endMarker != nil }

    /// The DC values of a row of MCUs that is whole and still kept, block by block.
    func values(inRow row: Int) -> UnsafeBufferPointer<Int16> { kept(values, row: row) }

    /// The bit position of each of those blocks.
    func starts(inRow row: Int) -> UnsafeBufferPointer<UInt32> { kept(starts, row: row) }

    func decode(row: Int, block: Int, into output: UnsafeMutablePointer<Int16>, stride: Int) {
        let index = row * coding.blocksPerRow + block - first
        precondition(index >= 0 && index < count - first)
        withUnsafePointer(to: tables[block % tables.count]) {
            gb_decode_block(
                window.bytes, UInt64(starts.start[index]), UInt64(8 * window.count), $0,
                Int32(values.start[index]), output, stride)
        }
    }

    func reduce(component: Int, line: Int, blocks: Range<Int>, into output: gb_block_samples) {
        let (row, first) = coding.place(ofLine: line, component: component)
        var found = gb_block_line(
            data: window.bytes, starts: starts(inRow: row).baseAddress! + first,
            values: values(inRow: row).baseAddress! + first, across: component == 0 ? coding.across : 1,
            blocks_per_mcu: tables.count, tables: tables[first],
            pairs: coding.scans[0].parts[component].ac?.pairs.start)
        gb_reduce_blocks(&found, blocks.lowerBound, blocks.count, output, kernels == .portable)
    }

    /// Makes room for the whole scan at once, for a walk that discards no rows.
    func reserveForAll() {
        starts.reserve(total)
        values.reserve(total)
        window.reserve(coding.scans[0].data.count + pieceBytes)
    }

    /// Discards the rows before `row`, and reads the next piece of the scan.
    mutating func advance(keepingFrom row: Int) throws(Doubt) {
        discard(before: min(max(row * coding.blocksPerRow, first), count))
        let restarts = try window.extend(by: pieceBytes)
        try Doubt.unless(window.count < 1 << 28, else: "a row of blocks is too long to hold")
        var stretches: [BlockWalker.Stretch] = []
        var start = place
        var phase = count % tables.count
        for end in restarts + (isFinished ? [window.count] : []) {
            try Doubt.unless(start.position <= 8 * end, else: "a block runs past a restart marker")
            stretches.append(
                .init(bits: start.position..<8 * end, state: start.state, phase: phase, isClosed: true))
            start = (8 * end, 0)
            phase = 0
        }
        if !isFinished {
            let end = max(8 * window.count - Self.lookaheadBits, start.position)
            stretches.append(
                .init(bits: start.position..<end, state: start.state, phase: phase, isClosed: false))
        }
        let walker = walker
        let bytes = window.bytes
        try walker.walk(
            stretches, in: bytes, accept: { ends throws(Doubt) in try add(ends) },
            finish: { stretch, end throws(Doubt) in try finish(stretch, at: end) })
        try Doubt.unless(
            !isFinished || (count == total && window.endMarker == JPEGSegments.Marker.endOfImage),
            else: "the scan ends in the wrong place")
    }

    private func kept<Element>(_ list: Scratch<Element>, row: Int) -> UnsafeBufferPointer<Element> {
        let start = row * coding.blocksPerRow
        precondition(start >= first && row < rowsRead)
        return UnsafeBufferPointer(start: list.start + (start - first), count: coding.blocksPerRow)
    }

    /// Decodes the DC value of each block that ends at one of `ends`. Any past the interval are padding.
    private mutating func add(_ ends: UnsafeBufferPointer<UInt32>) throws(Doubt) {
        let added = min(ends.count, intervalEnd - count)
        let held = count - first
        let capacity = held + added > starts.capacity ? 2 * (held + added) : 0
        let newStarts = starts.reserve(capacity, keeping: held) + held
        let newValues = values.reserve(capacity, keeping: held) + held
        guard added > 0 else { return }
        newStarts[0] = nextStart
        (newStarts + 1).update(from: ends.baseAddress!, count: added - 1)
        let isValid = gb_read_means(
            window.bytes, newStarts, added, tables, tables.count, count % tables.count, predictors.start,
            newValues)
        try Doubt.unless(isValid, else: "a DC value is invalid")
        nextStart = ends[added - 1]
        count = count + added
    }

    private mutating func finish(_ stretch: BlockWalker.Stretch, at end: BlockWalker.Place) throws(Doubt) {
        place = end
        let leftover = stretch.bits.upperBound - Int(nextStart)
        guard stretch.isClosed else {
            return try Doubt.unless(leftover < 1 << 12, else: "a block never ends")
        }
        try Doubt.unless(
            count == intervalEnd && (0..<(count == total ? Self.harmlessTrailingBits : 8)).contains(leftover),
            else: "an interval has the wrong length")
        nextStart = UInt32(stretch.bits.upperBound)
        predictors.start.update(repeating: 0, count: 3)
        intervalEnd = min(intervalEnd + intervalBlocks, total)
    }

    private mutating func discard(before block: Int) {
        let dropped = block - first
        let kept = count - block
        guard dropped > 0 else { return }
        let bytes = (kept > 0 ? starts.start[dropped] : nextStart) / 8
        window.discard(Int(bytes))
        values.start.update(from: values.start + dropped, count: kept)
        for index in 0..<kept { starts.start[index] = starts.start[index &+ dropped] &- 8 &* bytes }
        first = block
        nextStart = nextStart - 8 * bytes
        place.position = place.position - 8 * Int(bytes)
    }
}
