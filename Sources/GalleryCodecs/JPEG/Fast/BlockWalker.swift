internal import CGalleryShims

/// Finds the ends of a baseline scan's blocks, by walking several parts of it, called lanes, side by side.
///
/// A restart interval can be a lane as it is. A longer stretch is cut at arbitrary bits: a Huffman decoder
/// that starts at the wrong place soon synchronizes, so each lane is trusted from the point where the lane
/// before it arrives at the same bit and the same block of an MCU.
final class BlockWalker {
    /// Bits that start at a known state, and either stop at a marker or go on in the next window.
    struct Stretch {
        let bits: Range<Int>
        let state: UInt32
        /// Which block of its MCU the first block is.
        let phase: Int
        let isClosed: Bool
    }

    /// Where a walk stopped.
    typealias Place = (position: Int, state: UInt32)

    private static let laneCount: Int = 4
    /// How many bits a lane walks on before it checks again whether it has joined the next lane.
    private static let joinStep: Int = 1024

    private let walker: OpaquePointer
    private let blocksPerMCU: Int
    private let kernels: Kernels
    private let shortestLane: Int
    private let ends = Scratch<UInt32>(unclearedCapacity: 0)
    private let spare = Scratch<UInt32>(capacity: joinStep / 2 + 32)

    /// Takes the tables of each block in an MCU, which must outlive the walker.
    init(tables: [gb_block_tables], kernels: Kernels, shortestLane: Int) throws(Doubt) {
        guard let walker = gb_walker_new(tables, Int32(tables.count)) else {
            throw Doubt("its Huffman tables are too many")
        }
        self.walker = walker
        blocksPerMCU = tables.count
        self.kernels = kernels
        self.shortestLane = shortestLane
    }

    deinit { gb_walker_free(walker) }

    /// Walks stretches that lie within `data`. It hands `accept` the block ends of each in order, a run at a
    /// time, and then calls `finish` with the place where the stretch stopped.
    func walk(
        _ stretches: [Stretch], in data: UnsafePointer<UInt8>,
        accept: (UnsafeBufferPointer<UInt32>) throws(Doubt) -> Void,
        finish: (Stretch, Place) throws(Doubt) -> Void
    ) throws(Doubt) {
        let laneBits = max(stretches.reduce(0) { $0 + $1.bits.count } / Self.laneCount, shortestLane)
        let splits = stretches.map { max(($0.bits.count + laneBits / 2) / laneBits, 1) }
        var lanes = makeLanes(for: stretches, splits: splits)
        let firstEnds = lanes.map(\.ends!)
        gb_walk(walker, data, &lanes, lanes.count, kernels == .portable)

        var index = 0
        for (stretch, split) in zip(stretches, splits) {
            var lane = lanes[index]
            var phase = stretch.phase
            func take(from start: UnsafeMutablePointer<UInt32>) throws(Doubt) {
                try Doubt.unless(lane.last_invalid == 0, else: "a code is invalid")
                try accept(UnsafeBufferPointer(start: start, count: lane.ends - start))
                phase = (phase + (lane.ends - start)) % blocksPerMCU
            }
            try take(from: firstEnds[index])
            for guess in index + 1..<index + split {
                var candidate = firstEnds[guess]
                while lane.position < lanes[guess].limit {
                    lane.limit = min(lane.position + UInt32(Self.joinStep), lanes[guess].limit)
                    lane.ends = spare.start
                    gb_walk(walker, data, &lane, 1, kernels == .portable)
                    try take(from: spare.start)
                    guard lane.ends > spare.start else { continue }
                    let end = lane.ends[-1]
                    while candidate < lanes[guess].ends, candidate.pointee < end { candidate += 1 }
                    guard candidate < lanes[guess].ends, candidate.pointee == end,
                        lanes[guess].last_invalid <= end,
                        (candidate + 1 - firstEnds[guess]) % blocksPerMCU == phase
                    else { continue }
                    lane = lanes[guess]
                    lane.last_invalid = 0
                    try take(from: candidate + 1)
                }
            }
            try finish(stretch, (Int(lane.position), lane.state))
            index += split
        }
    }

    private func makeLanes(for stretches: [Stretch], splits: [Int]) -> [gb_lane] {
        // A block takes at least two bits, and a lane may finish one that it did not start.
        func room(_ bits: Int) -> Int { bits / 2 + 4 }
        var next = ends.reserve(
            zip(stretches, splits).reduce(0) { $0 + room($1.0.bits.count) + room(2) * $1.1 })
        var lanes: [gb_lane] = []
        for (stretch, split) in zip(stretches, splits) {
            let bits = stretch.bits
            for part in 0..<split {
                let start = bits.lowerBound + bits.count * part / split
                let end = bits.lowerBound + bits.count * (part + 1) / split
                lanes.append(
                    gb_lane(
                        position: UInt32(start), limit: UInt32(end), state: part == 0 ? stretch.state : 0,
                        padding: stretch.isClosed ? UInt32(clamping: bits.upperBound - 7) : .max,
                        last_invalid: 0, ends: next))
                next += room(end - start)
            }
        }
        return lanes
    }
}
