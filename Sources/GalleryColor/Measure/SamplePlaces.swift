/// Fixed sample positions in some areas of a picture: 65,536 of them, or every pixel if there are fewer.
///
/// This is stratified sampling. The pixels are cut, in reading order, into equal stretches. Each stretch has
/// one sample at a pseudo-random position, so that no pattern lines up with the samples.
package struct SamplePlaces: Equatable {
    private static let countBits: Int = 16
    static let count: Int = 1 << countBits

    private let areas: [PixelArea]
    private let pixelCount: Int

    /// The areas must not overlap.
    package init(in areas: [PixelArea]) {
        self.areas = areas
        pixelCount = areas.reduce(0) { $0 + $1.pixelCount }
    }

    /// Calls `body` with the column of each place in a part of a row.
    @inline(__always)
    package func forEachColumn(inRow y: Int, within columns: Range<Int>, _ body: (Int) -> Void) {
        var pixelsBefore = 0
        for area in areas {
            defer { pixelsBefore += area.pixelCount }
            let part = columns.clamped(to: area.x)
            guard area.y.contains(y), !part.isEmpty else { continue }
            // Added to a column of this row, this gives the pixel's index in reading order.
            let shift = pixelsBefore + (y - area.y.lowerBound) * area.x.count - area.x.lowerBound
            for stretch in stretch(of: shift + part.lowerBound)...stretch(of: shift + part.upperBound - 1) + 1
            {
                let column = place(in: stretch) - shift
                if stretch < stretchCount, part.contains(column) { body(column) }
            }
        }
    }

    private var stretchCount: Int { min(pixelCount, Self.count) }

    /// The stretch that a pixel starts in, though it may reach the next. watchOS has a 32-bit `Int`.
    private func stretch(of pixel: Int) -> Int { Int(Int64(pixel) * Int64(stretchCount) / Int64(pixelCount)) }

    private func place(in stretch: Int) -> Int {
        guard pixelCount > Self.count else { return stretch }
        // Multiplying and shifting scatters the bits, as in SplitMix64.
        let mixed = UInt64(truncatingIfNeeded: stretch + 1) &* 0x9e37_79b9_7f4a_7c15
        let jitter = (mixed ^ mixed >> 30) &* 0xbf58_476d_1ce4_e5b9
        // The sample's position as a fraction of all the pixels, in units of 2⁻⁶⁴.
        let fraction = UInt64(truncatingIfNeeded: stretch) << (64 - Self.countBits) | jitter >> Self.countBits
        return Int(fraction.multipliedFullWidth(by: UInt64(pixelCount)).high)
    }
}
