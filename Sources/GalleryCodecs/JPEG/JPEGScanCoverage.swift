/// Follows a JPEG's scan headers, to tell when the scans have brought the whole picture.
struct JPEGScanCoverage {
    /// For each component's id, a mask of the coefficients whose lowest bit has been seen.
    private var finished: [Int: UInt64] = [:]

    private(set) var isComplete: Bool = false

    /// `header` is a count, an id and tables for each component, and then the band and the bit positions.
    mutating func add(scan header: [UInt8], of frame: JPEGFrame) {
        let count = header.integer(at: 0)
        let first = header.integer(at: 1 + 2 * count)
        let last = min(header.integer(at: 2 + 2 * count), 63)
        let lowBit = header.integer(at: 3 + 2 * count) & 15
        let band: UInt64 = lowBit > 0 ? 0 : (UInt64.max << first) & (UInt64.max >> (63 - last))
        for index in 0..<count {
            let id = header.integer(at: 1 + 2 * index)
            finished[id, default: 0] |= frame.isProgressive ? band : .max
        }
        isComplete = frame.components.allSatisfy { finished[$0.id] == .max }
    }
}
