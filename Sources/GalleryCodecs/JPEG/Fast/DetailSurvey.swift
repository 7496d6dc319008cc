internal import CGalleryShims
import GalleryColor

/// Estimates a progressive JPEG's detail, and how much of it may be error, from samples of its AC scans.
///
/// A Huffman decoder that starts in mid-scan soon synchronizes. It then knows the frequency and size of each
/// coefficient, though not which block it belongs to.
struct DetailSurvey {
    private static let windowCount: Int = 24
    private static let windowBytes: Int = 96
    /// About how many bits a refinement scan spends on a new coefficient. Such a scan cannot be sampled.
    private static let refinementBits: Double = 6
    /// In a photograph, a refinement adds up to this many times the coefficients so far, at low frequencies.
    private static let usualGrowth: Double = 3
    private static let usualFrequencies: Int = 14
    private static let sixteenZeros: UInt8 = 0xf0

    /// The mean variance of the samples within a block, in YCbCr levels squared.
    private(set) var variance: SIMD3<Double> = .zero
    /// The part of `variance` that compression may have caused, in levels of red, green and blue squared.
    private(set) var errorVariance: SIMD3<Double> = .zero
    /// The mean number of AC coefficients in a block that are not zero.
    private(set) var coefficients: SIMD3<Double> = .zero

    private let coding: JPEGCoding
    /// For each frequency, the share of luma's energy that has no chroma to go with it.
    private let unmatchedShares: [Double]

    init(source: ByteSource, coding: JPEGCoding) {
        self.coding = coding
        unmatchedShares = (0..<64).map { index in
            let place = Int(gb_zigzag_place(Int32(index)))
            let kept =
                Self.chromaResponse(to: place % 8, subsampling: coding.across)
                * Self.chromaResponse(to: place / 8, subsampling: coding.down)
            return (1 - kept) * (1 - kept)
        }
        for scan in coding.scans where scan.band.lowerBound > 0 {
            if scan.highBit == 0 { sample(scan, from: source) } else { estimate(refinement: scan) }
        }
    }

    /// The share of a frequency's amplitude that survives averaging chroma in pairs and upsampling it again.
    private static func chromaResponse(to frequency: Int, subsampling: Int) -> Double {
        guard subsampling > 1 else { return 1 }
        let cosine = max(Math.cosine(.pi * Double(frequency * subsampling) / 32), 0)
        return frequency * subsampling < 16 ? cosine * cosine * cosine : 0
    }

    /// A coefficient's size in quantization steps. Lower bits from later scans count as half their range.
    private static func steps(of value: Int, in scan: JPEGCoding.Scan) -> Double {
        let unit = Double(1 << scan.lowBit)
        return Double(abs(value)) * unit + (unit - 1) / 2
    }

    /// Adds `count` coefficients at a zigzag index to the totals. Each is `steps` quantization steps large.
    private mutating func add(count: Double, steps: Double, at index: Int, component: Int) {
        let blocks = Double(coding.rows * coding.columns * (component == 0 ? coding.lumaBlocks : 1))
        // A coefficient's square is spread over the 64 samples of its block.
        let weight = count / blocks / 64
        let size = steps * Double(coding.quantization[component].start[index])
        var energy = SIMD3<Double>.zero
        energy[component] = size * size

        // Rounding to a step leaves an error whose variance is a twelfth of its square. Where luma has
        // detail, chroma had some too, which rounding or subsampling may have taken away.
        var error = SIMD3<Double>.zero
        for other in component == 0 ? coding.quantization.indices : component..<component + 1 {
            let step = Double(coding.quantization[other].start[index])
            error[other] = step * step / 12
        }
        if component == 0 { error.x += unmatchedShares[index] * energy.x }

        variance += energy * weight
        errorVariance +=
            pointwiseMin(YCbCrCanvas.rgbVariance(energy), YCbCrCanvas.rgbVariance(error)) * weight
        coefficients[component] += count / blocks
    }

    /// Estimates a refinement scan's coefficients from its length. Any beyond what a photograph would have
    /// may belong to a fine pattern, at any frequency.
    private mutating func estimate(refinement scan: JPEGCoding.Scan) {
        let component = scan.parts[0].component
        let blocks = Double(coding.rows * coding.columns * (component == 0 ? coding.lumaBlocks : 1))
        let count = Double(8 * scan.data.count) / Self.refinementBits
        // The symbol for sixteen zeros leads to the highest frequencies, where a photograph has very little.
        let finest = count * (scan.parts[0].ac?.share(of: Self.sixteenZeros) ?? 1)
        let usual = min(count - finest, Self.usualGrowth * coefficients[component] * blocks)
        let groups = [
            (usual, scan.band.prefix(Self.usualFrequencies)), (finest, scan.band.suffix(16)),
            (count - usual - finest, scan.band.prefix(64)),
        ]
        for (count, indices) in groups {
            for index in indices {
                add(
                    count: count / Double(indices.count), steps: Self.steps(of: 1, in: scan), at: index,
                    component: component)
            }
        }
    }

    private mutating func sample(_ scan: JPEGCoding.Scan, from source: ByteSource) {
        guard let table = scan.parts[0].ac else { return }
        var counts = [Double](repeating: 0, count: 64)
        var squares = counts
        var sampledBytes = 0
        let spacing = max(scan.data.count / Self.windowCount, Self.windowBytes)
        for start in stride(from: scan.data.lowerBound, to: scan.data.upperBound, by: spacing) {
            let window = source.bytes(in: (start..<scan.data.upperBound).prefix(Self.windowBytes))
            sampledBytes += Self.read(window, table: table, band: scan.band) { index, value in
                let steps = Self.steps(of: value, in: scan)
                counts[index] += 1
                squares[index] += steps * steps
            }
        }
        let scale = Double(scan.data.count) / Double(max(sampledBytes, 1))
        for index in scan.band where counts[index] > 0 {
            let steps = (squares[index] / counts[index]).squareRoot()
            add(count: counts[index] * scale, steps: steps, at: index, component: scan.parts[0].component)
        }
    }

    /// Calls `body` with each coefficient in a stretch of a scan, and returns how many bytes were valid.
    private static func read(
        _ window: [UInt8], table: HuffmanTable, band: ClosedRange<Int>,
        _ body: (_ index: Int, _ value: Int) -> Void
    ) -> Int {
        let unstuffed = window.indices.filter { $0 == 0 || window[$0 - 1] != 0xff }.map { window[$0] }
        let longestRun = 15
        return (unstuffed + repeatElement(0, count: 8)).withUnsafeBufferPointer { padded in
            var reader = BitReader(data: padded.baseAddress!, end: 8 * unstuffed.count, position: 0)
            var index = band.lowerBound
            while reader.position < reader.end, !reader.metInvalidCode {
                let (run, value) = reader.symbol(table.raw)
                index += run
                if value != 0 { body(min(index, band.upperBound), value) }
                let endsBand = value == 0 && run < longestRun
                if endsBand { reader.position += run }
                index = endsBand || index >= band.upperBound ? band.lowerBound : index + 1
            }
            return window.count - max(reader.end - reader.position, 0) / 8
        }
    }
}
