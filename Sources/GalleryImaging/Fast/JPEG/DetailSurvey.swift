/// How much detail each component of a progressive JPEG holds, from small samples of its AC scans.
///
/// A Huffman decoder that starts in mid-scan soon falls into step. It then knows the frequency and size of
/// each coefficient, though not which block it belongs to.
struct DetailSurvey {
    private static let windowCount: Int = 16
    private static let windowBytes: Int = 160
    /// A refinement scan cannot be entered in the middle. It spends about this many bits on a new coefficient.
    private static let refinementBits: Double = 6

    /// The mean variance of the samples within a block, in levels squared.
    private(set) var variance: SIMD3<Double> = .zero
    /// The part of that variance that is spread over frequencies unlike a photograph's.
    private(set) var patternVariance: SIMD3<Double> = .zero
    /// The mean number of AC coefficients in a block that are not zero.
    private(set) var coefficients: SIMD3<Double> = .zero

    init(source: ByteSource, coding: JPEGCoding) {
        for scan in coding.scans where scan.band.lowerBound > 0 {
            let component = scan.parts[0].component
            let steps = coding.quantization[component].map { Double($0 << scan.lowBit) }
            let blocks = Double(coding.rows * coding.columns * (component == 0 ? coding.lumaBlocks : 1))
            let found: (count: Double, energy: Double)
            if scan.highBit == 0 {
                found = Self.sample(scan, steps: steps, source: source)
            } else {
                // In a photograph, small coefficients gather at low frequencies, in proportion to the larger
                // ones. Any beyond that may belong to a fine pattern, where the steps are far coarser.
                let count = Double(8 * scan.data.count) / Self.refinementBits
                let usual = min(count, 3 * coefficients[component] * blocks)
                let pattern = (count - usual) * Self.meanSquare(steps[scan.band])
                found = (count, usual * Self.meanSquare(steps[scan.band].prefix(14)) + pattern)
                patternVariance[component] += pattern / blocks / 64
            }
            variance[component] += found.energy / blocks / 64
            coefficients[component] += found.count / blocks
        }
    }

    static func meanSquare(_ steps: some Collection<Double>) -> Double {
        steps.reduce(0) { $0 + $1 * $1 } / Double(steps.count)
    }

    private static func sample(_ scan: JPEGCoding.Scan, steps: [Double], source: ByteSource) -> (
        count: Double, energy: Double
    ) {
        guard let table = scan.parts[0].ac else { return (0, 0) }
        // Later scans add the bits below `lowBit`, which come to half a step on average.
        let rounding = scan.lowBit > 0 ? 0.4 : 0
        var (count, energy, sampled) = (0.0, 0.0, 0)
        let spacing = max(scan.data.count / windowCount, windowBytes)
        for start in stride(from: scan.data.lowerBound, to: scan.data.upperBound, by: spacing) {
            let raw = source.bytes(in: (start..<scan.data.upperBound).prefix(windowBytes))
            let bytes = raw.indices.filter { $0 == 0 || raw[$0 - 1] != 0xff }.map { raw[$0] }
            sampled += raw.count
            (bytes + repeatElement(0, count: 8)).withUnsafeBufferPointer { padded in
                var reader = BitReader(data: padded.baseAddress!, end: 8 * bytes.count, position: 0)
                var index = scan.band.lowerBound
                while reader.position < reader.end, !reader.metInvalidCode {
                    let (run, value) = reader.symbol(table.raw)
                    if value != 0 {
                        let size =
                            (Double(abs(value)) + rounding) * steps[min(index + run, scan.band.upperBound)]
                        (count, energy) = (count + 1, energy + size * size)
                    }
                    let endsBand = value == 0 && run < 15
                    if endsBand { reader.position += run }
                    index =
                        endsBand || index + run >= scan.band.upperBound
                        ? scan.band.lowerBound : index + run + 1
                }
                sampled -= max(reader.end - reader.position, 0) / 8
            }
        }
        let scale = Double(scan.data.count) / Double(max(sampled, 1))
        return (count * scale, energy * scale)
    }
}
