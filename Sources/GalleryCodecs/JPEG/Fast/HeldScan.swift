/// A progressive scan's data, held whole, and where each of its restart intervals lies.
struct HeldScan {
    /// A larger scan is left to libjpeg, which waits for the shared memory budget.
    private static let mostBytes: Int = 32 << 20

    private var window: EntropyWindow
    /// In bytes: where each interval starts, and where the last one ends.
    private let edges: [Int]
    private let unitCount: Int
    private let unitsAnInterval: Int

    /// `units` is the number of MCUs or blocks in the scan.
    init(_ scan: JPEGCoding.Scan, in source: ByteSource, units: Int) throws(Doubt) {
        try Doubt.unless(scan.data.count <= Self.mostBytes, else: "a scan is too long to hold")
        window = EntropyWindow(source: source, start: scan.data.lowerBound)
        let restarts = try window.extend(by: scan.data.count + 2)
        edges = [0] + restarts + [window.count]
        unitCount = units
        unitsAnInterval = scan.restartInterval > 0 ? scan.restartInterval : units
        try Doubt.unless(
            window.endMarker != nil && restarts.count == (units - 1) / unitsAnInterval,
            else: "restart markers are missing")
    }

    var intervals: Range<Int> { 0..<edges.count - 1 }

    /// The numbers of an interval's MCUs or blocks.
    func units(of interval: Int) -> Range<Int> {
        interval * unitsAnInterval..<min((interval + 1) * unitsAnInterval, unitCount)
    }

    /// A reader that is valid as long as this value is.
    func reader(atStartOf interval: Int) -> BitReader { window.reader(at: 8 * edges[interval]) }

    /// Throws unless `position` shows that reading an interval has ended in its last byte.
    func checkEnd(of interval: Int, at position: Int) throws(Doubt) {
        try Doubt.unless(
            (0..<8).contains(8 * edges[interval + 1] - position), else: "an interval has the wrong length")
    }
}
