/// How much a picture has of each color: the sums of its pixels in each cell of a 32×32×32 grid.
package struct ColorHistogram {
    /// The pixels of one cell, whose colors agree in the top five bits of every channel.
    package struct Cell {
        /// Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha.
        let sums: SIMD4<Int64>
        /// Their mean, in Oklab.
        let lab: SIMD3<Double>

        var weight: Double { Double(sums.w) }
    }

    /// For each cell, its place in `sums`, or 0. A picture fills few cells, so this stays small enough to clear quickly.
    private var places = [UInt16](repeating: 0, count: 1 << 15)
    private var sums: [SIMD4<Int64>] = [.zero]

    package init() {}

    /// Adds every `step`th pixel, each as if there were `weight` of it.
    package mutating func add(_ run: PixelRun, step: Int = 1, weight: Int64 = 1) {
        let green = run.channels == 1 ? 0 : 1
        let blue = 2 * green
        var index = 0
        while index < run.count {
            // The inner loop cannot grow the list, so it stops at a pixel that needs a new cell.
            let newCell: Int? = sums.withUnsafeMutableBufferPointer { sums in
                places.withUnsafeBufferPointer { places in
                    while index < run.count {
                        let pixel = run.start + index &* run.channels
                        let cell = Self.cell(red: pixel[0], green: pixel[green], blue: pixel[blue])
                        guard places[cell] != 0 else { return cell }
                        let alpha = weight &* (run.channels == 4 ? Int64(pixel[3]) : 255)
                        sums[Int(places[cell])] &+= SIMD4(
                            Int64(pixel[0]) &* alpha, Int64(pixel[green]) &* alpha,
                            Int64(pixel[blue]) &* alpha, alpha)
                        index &+= step
                    }
                    return nil
                }
            }
            guard let newCell else { return }
            places[newCell] = UInt16(sums.count)
            sums.append(.zero)
        }
    }

    /// The alpha of all pixels together, in levels.
    package var weight: Int64 { sums.reduce(0) { $0 + $1.w } }

    /// The cells with visible pixels, in an order that the order of the pixels cannot change.
    package var cells: [Cell] {
        var cells: [Cell] = []
        for place in places where place != 0 && sums[Int(place)].w > 0 {
            let sums = sums[Int(place)]
            cells.append(
                Cell(sums: sums, lab: Oklab.coordinates(of: SRGBColor(weightedSums: sums).components)))
        }
        return cells
    }

    private static func cell(red: UInt8, green: UInt8, blue: UInt8) -> Int {
        (Int(red >> 3) << 10) | (Int(green >> 3) << 5) | Int(blue >> 3)
    }
}
