/// How much a picture has of each color: the sums of its pixels in each cell of a 32×32×32 grid.
package struct ColorHistogram {
    /// The pixels of one cell, whose colors agree in the top five bits of every channel.
    package struct Cell {
        /// Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha.
        let sums: SIMD4<Int64>
        /// The mean color of the pixels, in Oklab.
        let lab: SIMD3<Double>

        package var weight: Double { Double(sums.w) }
        package var color: SRGBColor { SRGBColor(weightedSums: sums) }
    }

    private struct Tally {
        var earlier: SIMD4<Int64> = .zero
        /// Unweighted sums of recent opaque pixels, in four 16-bit fields, so each pixel takes one addition.
        var recent: UInt64 = 0

        var sums: SIMD4<Int64> { earlier &+ Self.weighted(recent, byAlpha: 255) }

        /// `pixel` is packed like `recent`: red, green, blue and alpha in 16 bits each.
        @inline(__always)
        mutating func add(_ pixel: UInt64, weight: Int64) {
            let alpha = Int64(pixel >> 48)
            guard alpha == 255, weight == 1 else {
                earlier &+= Self.weighted(pixel, byAlpha: alpha) &* weight
                return
            }
            recent &+= pixel
            // Flush before a field overflows. Alpha is the highest field, and none fills sooner.
            if recent >= 1 << 63 { self = Tally(earlier: sums) }
        }

        private static func weighted(_ fields: UInt64, byAlpha alpha: Int64) -> SIMD4<Int64> {
            func field(_ index: Int) -> Int64 { Int64(truncatingIfNeeded: fields &>> (16 * index) & 0xffff) }
            return SIMD4(field(0) &* alpha, field(1) &* alpha, field(2) &* alpha, field(3))
        }
    }

    private var table = CellTable(empty: Tally())

    package init() {}

    /// Adds every `step`th pixel, and counts each `weight` times.
    package mutating func add(_ run: PixelRun, step: Int = 1, weight: Int64 = 1) {
        table.update(lookups: run.count / step + 1) { cells in
            @inline(__always)
            func find(_ index: Int) -> (tally: UnsafeMutablePointer<Tally>, pixel: UInt64) {
                let (red, green, blue, alpha) = run.pixel(index)
                let pixel = UInt64(red) | UInt64(green) << 16 | UInt64(blue) << 32 | UInt64(alpha) << 48
                return (cells.tally(red: red, green: green, blue: blue), pixel)
            }
            @inline(__always)
            func add(_ found: (tally: UnsafeMutablePointer<Tally>, pixel: UInt64)) {
                found.tally.pointee.add(found.pixel, weight: weight)
            }

            var index = 0
            // A load may stall until earlier stores have their addresses, so compute four addresses at once.
            while index &+ 3 &* step < run.count {
                let found = (
                    find(index), find(index &+ step), find(index &+ 2 &* step), find(index &+ 3 &* step)
                )
                add(found.0)
                add(found.1)
                add(found.2)
                add(found.3)
                index &+= 4 &* step
            }
            for index in stride(from: index, to: run.count, by: step) { add(find(index)) }
        }
    }

    /// The alpha of all pixels together, in levels.
    package var weight: Int64 { table.all.reduce(0) { $0 + $1.sums.w } }

    /// The cells with visible pixels, in an order that the order of the pixels cannot change.
    package var cells: [Cell] { cells { Oklab.coordinates(of: $0.components) } }

    /// Like `cells`, but several times as fast, with Oklab to within 0.0001. That is enough for the accent.
    package var roughCells: [Cell] { cells { Oklab.roughCoordinates(ofLevels: $0.levels) } }

    private func cells(lab: (SRGBColor) -> SIMD3<Double>) -> [Cell] {
        var cells: [Cell] = []
        table.visit { tally in
            let sums = tally.sums
            if sums.w != 0 { cells.append(Cell(sums: sums, lab: lab(SRGBColor(weightedSums: sums)))) }
        }
        return cells
    }
}
