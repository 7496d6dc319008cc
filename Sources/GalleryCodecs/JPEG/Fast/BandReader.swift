internal import CGalleryShims

/// Reads one AC scan of a progressive JPEG from start to end, any number of blocks at a time.
struct BandReader {
    private let scan: HeldScan
    private let isPortable: Bool
    /// Invariant: it points into `scan`, and at a Huffman table that the `JPEGCoding` owns.
    private var band: gb_band
    private var interval: Int = 0
    private var nextBlock: Int = 0

    init(_ scan: JPEGCoding.Scan, of coding: JPEGCoding, in source: ByteSource, kernels: Kernels)
        throws(Doubt)
    {
        let size = coding.blockCount(ofComponent: scan.parts[0].component)
        self.scan = try HeldScan(scan, in: source, units: size.x * size.y)
        isPortable = kernels == .portable
        let reader = self.scan.reader(atStartOf: 0)
        band = gb_band(
            data: reader.data, position: 0, end: UInt64(reader.end), table: scan.parts[0].ac?.raw,
            first: Int32(scan.band.lowerBound), last: Int32(scan.band.upperBound),
            low_bit: Int32(scan.lowBit),
            refines: scan.highBit > 0, empty_blocks: 0)
    }

    /// Reads the next blocks, each of which has a mask at `nonzero`. Without `coefficients`, it skips them.
    mutating func read(
        _ count: Int, nonzero: UnsafeMutablePointer<UInt64>,
        into coefficients: gb_coefficients = gb_coefficients()
    ) throws(Doubt) {
        var done = 0
        while done < count {
            let end = scan.units(of: interval).upperBound
            let run = min(count - done, end - nextBlock)
            var rest = coefficients
            rest.start = coefficients.start?.advanced(by: done)
            try Doubt.unless(
                gb_read_band(&band, nonzero + done, run, rest, isPortable), else: "a detail scan is damaged")
            done += run
            nextBlock += run
            guard nextBlock == end else { break }
            try scan.checkEnd(of: interval, at: Int(band.position))
            interval += 1
            band.position = UInt64(scan.reader(atStartOf: interval).position)
            band.empty_blocks = 0
        }
    }
}
