extension JPEGCoding.Scan {
    /// A scan is held whole, so a larger one is left to libjpeg, which waits for the shared memory budget.
    private static let mostBytes: Int = 32 << 20

    /// Calls `body` for each restart interval of a scan that has so many MCUs or blocks, with the numbers of those
    /// in the interval and a reader at its start. `body` must leave the reader in the interval's last byte.
    func forEachInterval(
        in source: ByteSource, units: Int, _ body: (Range<Int>, inout BitReader) throws(Doubt) -> Void
    ) throws(Doubt) {
        try Doubt.unless(data.count <= Self.mostBytes, else: "a scan is too long to hold")
        var window = EntropyWindow(source: source, start: data.lowerBound)
        let restarts = try window.extend(by: data.count + 2)
        defer { withExtendedLifetime(window) {} }
        let interval = restartInterval > 0 ? restartInterval : units
        try Doubt.unless(
            window.endMarker != nil && restarts.count == (units - 1) / interval,
            else: "restart markers are missing")
        for (index, (start, end)) in zip([0] + restarts, restarts + [window.count]).enumerated() {
            var reader = window.reader(at: 8 * start)
            try body(index * interval..<min((index + 1) * interval, units), &reader)
            try Doubt.unless(
                !reader.metInvalidCode && (0..<8).contains(8 * end - reader.position),
                else: "an interval has the wrong length")
        }
    }
}
