/// Averages a picture down to a grid, by area and weighted by alpha. It takes runs of pixels in any order.
///
/// All sums are integers. Along an axis of n pixels and m cells, a pixel is m units long and a cell n, so that a
/// pixel on the line between two cells is shared exactly.
struct AreaGrid {
    /// Rows of the same shape that lie in one row of cells. They are first added up column by column, which takes
    /// next to no time, and only that sum is shared out among the cells.
    private struct Stack: Equatable {
        let x: Int
        let step: Int
        let size: Int
        let count: Int
        let channels: Int
        let columns: Range<Int>
        let cellRow: Int
        /// How many units of height each stacked layer stands for.
        let depth: Int
    }

    /// A column's sum takes this many products of two levels before it could overflow.
    private static let mostStacked: Int = 65_000

    let canvas: PixelArea
    private let columns: Int
    private let rows: Int
    /// Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha over each cell, and the area that has come.
    private var sums: [SIMD4<Int64>]
    private var covered: [Int64]
    private var stack: Stack?
    private var stacked: Int = 0
    private var columnSums: [UInt32] = []

    init(width: Int, height: Int, columns: Int, rows: Int) {
        canvas = PixelArea(x: 0..<width, y: 0..<height)
        self.columns = columns
        self.rows = rows
        sums = Array(repeating: .zero, count: columns * rows)
        covered = Array(repeating: 0, count: columns * rows)
    }

    /// Adds the part of a run that lies within `area`, which must lie within the canvas.
    mutating func add(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        let lines = (placement.y..<placement.y + placement.size).clamped(to: area.y)
        let height = canvas.y.count
        var top = lines.lowerBound * rows
        while top < lines.upperBound * rows {
            let cellRow = top / height
            let bottom = min(lines.upperBound * rows, (cellRow + 1) * height)
            // A reduced picture has so few rows that most lie on a line between cells. Each is stacked as that many
            // layers of one unit, so that a row of cells is still shared out only once.
            let layers = placement.size > 1 && run.channels < 4 ? bottom - top : 1
            let shape = Stack(
                x: placement.x, step: placement.step, size: placement.size, count: run.count,
                channels: run.channels,
                columns: area.x, cellRow: cellRow, depth: (bottom - top) / layers)
            if shape != stack || stacked + layers > Self.mostStacked { flush() }
            stack = shape
            stacked += layers
            addToColumns(run, times: UInt32(layers))
            top = bottom
        }
    }

    /// Shares out what is stacked. Call it after the last run.
    mutating func flush() {
        guard let stack = stack.take() else { return }
        let width = canvas.x.count
        let rowStart = stack.cellRow * columns
        let green = stack.channels == 1 ? 0 : 1
        let depth = Int64(stack.depth)
        // Without alpha, the columns hold plain levels.
        let scale: Int64 = stack.channels == 4 ? depth : 255 * depth
        let count = Int64(stacked)
        let columns = columns
        columnSums.withUnsafeMutableBufferPointer { columnSums in
            var cell = max(stack.x, stack.columns.lowerBound) * columns / width
            var total = SIMD4<Int64>.zero
            var length = 0
            func finishCell() {
                guard length > 0 else { return }
                sums[rowStart + cell] &+= total &* scale
                covered[rowStart + cell] += Int64(length) * depth * count
                total = .zero
                length = 0
            }
            for index in 0..<stack.count {
                let column = columnSums.baseAddress! + index &* stack.channels
                let pixel = SIMD4(
                    Int64(column[0]), Int64(column[green]), Int64(column[2 &* green]),
                    stack.channels == 4 ? Int64(column[3]) : count)
                let x = stack.x &+ index &* stack.step
                var left = max(x, stack.columns.lowerBound) &* columns
                let right = min(x &+ stack.size, stack.columns.upperBound) &* columns
                while left < right {
                    while left >= (cell &+ 1) &* width {
                        finishCell()
                        cell &+= 1
                    }
                    let part = min(right, (cell &+ 1) &* width) &- left
                    total &+= pixel &* Int64(part)
                    length &+= part
                    left &+= part
                }
            }
            finishCell()
            columnSums[..<(stack.count * stack.channels)].update(repeating: 0)
        }
        stacked = 0
    }

    /// The mean color and alpha of all that has come, in levels.
    var meanLevels: SIMD4<Double> {
        let total = sums.reduce(SIMD4<Double>.zero) { $0 + Self.doubles($1) }
        let area = covered.reduce(0) { $0 + Double($1) }
        return total.w > 0 ? SIMD4(SIMD3(total.x, total.y, total.z) / total.w, total.w / area) : .zero
    }

    /// A cell's color and alpha, in levels. The part of it that never came counts as `missing`.
    func levels(column: Int, row: Int, missing: SIMD4<Double>) -> SIMD4<Double> {
        let area = Double(canvas.x.count) * Double(canvas.y.count)
        let index = row * columns + column
        let filler = SIMD4(missing.x, missing.y, missing.z, 1) * (missing.w * (area - Double(covered[index])))
        let total = Self.doubles(sums[index]) + filler
        return total.w > 0 ? SIMD4(SIMD3(total.x, total.y, total.z) / total.w, total.w / area) : .zero
    }

    private static func doubles(_ sums: SIMD4<Int64>) -> SIMD4<Double> {
        SIMD4(Double(sums.x), Double(sums.y), Double(sums.z), Double(sums.w))
    }

    /// The compiler turns these loops into vector code.
    private mutating func addToColumns(_ run: PixelRun, times: UInt32) {
        let size = run.count * run.channels
        if columnSums.count < size { columnSums = Array(repeating: 0, count: size) }
        columnSums.withUnsafeMutableBufferPointer { columnSums in
            guard let sums = columnSums.baseAddress else { return }
            let samples = run.start
            guard times == 1 else {
                for index in 0..<size { sums[index] &+= UInt32(samples[index]) &* times }
                return
            }
            guard run.channels == 4 else {
                for index in 0..<size { sums[index] &+= UInt32(samples[index]) }
                return
            }
            for index in 0..<run.count {
                let pixel = UnsafeRawPointer(samples + 4 &* index).loadUnaligned(as: SIMD4<UInt8>.self)
                let levels = SIMD4<UInt16>(UInt16(pixel.x), UInt16(pixel.y), UInt16(pixel.z), 1)
                let products = levels &* UInt16(pixel.w)
                let place = UnsafeMutableRawPointer(sums + 4 &* index)
                let sum =
                    place.loadUnaligned(as: SIMD4<UInt32>.self) &+ SIMD4<UInt32>(truncatingIfNeeded: products)
                place.storeBytes(of: sum, as: SIMD4<UInt32>.self)
            }
        }
    }
}
