/// The first five bytes of a ThumbHash, or six with alpha, and the layout of the 4-bit amplitudes after them.
struct ThumbHashHeader {
    /// One amplitude, which takes four bits.
    struct Term {
        let channel: Int
        let across: Int
        let down: Int
    }

    /// The number of brightness waves along the longer side. A picture with alpha has two fewer.
    static let mostWaves: Int = 7

    let hasAlpha: Bool
    let isLandscape: Bool
    /// How many waves of brightness run along the shorter side.
    let shortCount: Int
    /// Each channel's mean, and its largest amplitude.
    var means: SIMD4<Double> = .zero
    var scales: SIMD4<Double> = .zero

    init(width: Int, height: Int, hasAlpha: Bool) {
        self.hasAlpha = hasAlpha
        isLandscape = width > height
        let share = Double(min(width, height)) / Double(max(width, height))
        shortCount = max(Self.digit(share, most: hasAlpha ? Self.mostWaves - 2 : Self.mostWaves), 1)
    }

    /// The fields are packed from the lowest bit up. Missing bytes read as zeros.
    init(bytes: [UInt8]) {
        let bits = bytes.prefix(6).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
        func field(_ start: UInt64, _ size: UInt64) -> Int { Int((bits >> start) & ((1 << size) - 1)) }
        func share(_ start: UInt64, _ size: UInt64) -> Double {
            Double(field(start, size)) / Double((1 << size) - 1)
        }
        hasAlpha = field(23, 1) == 1
        shortCount = field(24, 3)
        isLandscape = field(39, 1) == 1
        means = SIMD4(share(0, 6), 2 * share(6, 6) - 1, 2 * share(12, 6) - 1, hasAlpha ? share(40, 4) : 1)
        scales = SIMD4(share(18, 5), share(27, 6), share(33, 6), hasAlpha ? share(44, 4) : 0)
    }

    var bytes: [UInt8] {
        let fields: [(value: Int, start: UInt64)] = [
            (Self.digit(means.x, most: 63), 0), (Self.digit((means.y + 1) / 2, most: 63), 6),
            (Self.digit((means.z + 1) / 2, most: 63), 12), (Self.digit(scales.x, most: 31), 18),
            (hasAlpha ? 1 : 0, 23), (shortCount, 24), (Self.digit(scales.y, most: 63), 27),
            (Self.digit(scales.z, most: 63), 33), (isLandscape ? 1 : 0, 39),
            (Self.digit(means.w, most: 15), 40), (Self.digit(scales.w, most: 15), 44),
        ]
        let bits = fields.reduce(UInt64(0)) { $0 | UInt64($1.value) << $1.start }
        return (0..<size).map { UInt8(truncatingIfNeeded: bits >> (8 * $0)) }
    }

    var size: Int { hasAlpha ? 6 : 5 }
    var hashSize: Int { size + (terms.count + 1) / 2 }

    var counts: (across: Int, down: Int) {
        let longCount = hasAlpha ? Self.mostWaves - 2 : Self.mostWaves
        return isLandscape ? (longCount, shortCount) : (shortCount, longCount)
    }

    /// How many frequencies each channel has along each side.
    var sizes: [(across: Int, down: Int)] {
        [(max(counts.across, 3), max(counts.down, 3)), (3, 3), (3, 3)] + (hasAlpha ? [(5, 5)] : [])
    }

    /// The stored amplitudes: for each channel, a triangle of the lowest frequencies, without the mean.
    var terms: [Term] {
        var terms: [Term] = []
        for (channel, (columns, rows)) in sizes.enumerated() {
            for down in 0..<rows {
                for across in 0..<columns where across + down > 0 && across * rows < columns * (rows - down) {
                    terms.append(Term(channel: channel, across: across, down: down))
                }
            }
        }
        return terms
    }

    /// Quantizes a share in 0...1 to an integer in `0...most`. Halves round up.
    static func digit(_ share: Double, most: Int) -> Int {
        Int((Float(share.clamped(to: 0...1)) * Float(most)).rounded())
    }
}
