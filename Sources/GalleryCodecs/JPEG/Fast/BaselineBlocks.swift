internal import CGalleryShims

/// Streams through a baseline scan, and keeps the DC value and the bit position of its most recent blocks.
struct BaselineBlocks: BlockStore {
    /// Encoders leave a few bytes before the end marker, and libjpeg passes over them too.
    private static let harmlessTrailingBits: Int = 8 * 24
    /// An unfinished stretch stops this far before the window's end, so that no step looks past it.
    private static let lookaheadBits: Int = 64

    let coding: JPEGCoding
    /// The tables of each block in an MCU.
    private let acTables: [HuffmanTable]
    private let dcTables: [HuffmanTable]
    private let components: [Int]
    private let walker: BlockWalker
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
    /// Where the next block starts, and the number of the block before which the current interval ends.
    private var nextStart: UInt32 = 0
    private var intervalEnd: Int
    private var predictors: SIMD4<Int> = .zero

    /// Tests pass a small `pieceBytes`, so that a small image crosses many windows and lanes.
    init(source: ByteSource, coding: JPEGCoding, kernels: Kernels = .fastest, pieceBytes: Int = 1 << 17)
        throws(Doubt)
    {
        let scan = coding.scans[0]
        try Doubt.unless(
            coding.scans.count == 1 && scan.parts.count == coding.quantization.count,
            else: "its components are in separate scans")
        self.coding = coding
        self.pieceBytes = pieceBytes
        components = coding.blockComponents
        dcTables = components.compactMap { scan.parts[$0].dc }
        acTables = components.compactMap { scan.parts[$0].ac }
        try Doubt.unless(dcTables.count == components.count, else: "a Huffman table is missing")
        walker = try BlockWalker(dc: dcTables, ac: acTables, kernels: kernels, shortestLane: pieceBytes / 4)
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
        let phase = block % components.count
        var reader = window.reader(at: Int(starts(inRow: row)[block]))
        _ = reader.symbol(dcTables[phase].raw)
        gb_decode_block(
            reader.data, UInt64(reader.position), UInt64(reader.end), acTables[phase].raw,
            coding.quantization[components[phase]], Int32(values(inRow: row)[block]), output, stride)
    }

    /// Forgets the rows before `row`, and reads on.
    mutating func advance(keepingFrom row: Int) throws(Doubt) {
        discard(before: min(max(row * coding.blocksPerRow, first), count))
        let restarts = try window.extend(by: pieceBytes)
        try Doubt.unless(window.count < 1 << 28, else: "a row of blocks is too long to hold")
        var stretches: [BlockWalker.Stretch] = []
        var start = place
        var phase = count % components.count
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

    /// Decodes the DC value of each block that ends at one of `ends`. Any past the interval's end are padding.
    private mutating func add(_ ends: UnsafeBufferPointer<UInt32>) throws(Doubt) {
        let added = min(ends.count, intervalEnd - count)
        let held = count - first
        let capacity = held + added > starts.capacity ? 2 * (held + added) : 0
        let newStarts = starts.reserve(capacity, keeping: held) + held
        let newValues = values.reserve(capacity, keeping: held) + held
        let lumaBlocks = coding.lumaBlocks
        let blocksPerMCU = components.count
        let lumaTable = dcTables[0].raw
        let blueTable = dcTables[min(lumaBlocks, blocksPerMCU - 1)].raw
        let redTable = dcTables[blocksPerMCU - 1].raw
        var luma = predictors.x
        var blue = predictors.y
        var red = predictors.z
        var reader = window.reader(at: 0)
        var start = nextStart
        var phase = count % blocksPerMCU
        var spread = 0
        for index in 0..<added {
            reader.position = Int(start)
            let value: Int
            if phase < lumaBlocks {
                luma &+= reader.symbol(lumaTable).value
                value = luma
            } else if phase == lumaBlocks {
                blue &+= reader.symbol(blueTable).value
                value = blue
            } else {
                red &+= reader.symbol(redTable).value
                value = red
            }
            spread |= value &+ 2048
            newStarts[index] = start
            newValues[index] = Int16(truncatingIfNeeded: value)
            start = ends[index]
            phase = phase &+ 1 == blocksPerMCU ? 0 : phase &+ 1
        }
        // No 8-bit picture has a DC value outside ±2048.
        try Doubt.unless(spread & ~4095 == 0 && !reader.metInvalidCode, else: "a DC value is invalid")
        predictors = SIMD4(luma, blue, red, 0)
        nextStart = start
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
        predictors = .zero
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
