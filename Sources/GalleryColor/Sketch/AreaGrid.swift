/// Averages a picture down to a grid, by area and weighted by alpha. It takes runs of pixels in any order.
///
/// All sums are integers. Along an axis of n pixels and m cells, a pixel is m units long and a cell n, so
/// that a pixel on the line between two cells is shared exactly.
struct AreaGrid {
    /// Describes rows of the same shape within one row of cells. They are first summed column by column,
    /// which is very fast, and only those sums are distributed among the cells.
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

    /// How many products of two levels a 32-bit column sum can hold without overflow.
    private static let mostStacked: Int = 65_000

    let canvas: PixelArea
    private let columns: Int
    private let rows: Int
    /// For each cell, Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha, and the area covered so far.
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
        guard run.count > 0 else { return }
        let lines = (placement.y..<placement.y + placement.size).clamped(to: area.y)
        let height = canvas.y.count
        var top = lines.lowerBound * rows
        while top < lines.upperBound * rows {
            let cellRow = top / height
            let bottom = min(lines.upperBound * rows, (cellRow + 1) * height)
            // A reduced picture has so few rows that most straddle two rows of cells. Each is stacked as one
            // layer for each unit of its height, so that a row of cells is still flushed only once.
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

    /// Distributes the stacked column sums among the cells. Call it after the last run.
    mutating func flush() {
        guard let stack = stack.take() else { return }
        let width = canvas.x.count
        let columns = columns
        let spacing = stack.step * columns
        let pixelLength = stack.size * columns
        let origin = stack.x * columns
        columnSums.withUnsafeMutableBufferPointer { columnSums in
            let samples = UnsafeRawPointer(columnSums.baseAddress!)
            // With fewer than four channels, the other lanes hold what follows the pixel.
            func pixel(_ index: Int) -> SIMD4<Int64> {
                guard stack.channels < 4 else {
                    let red = columnSums.baseAddress! + Self.placeOfRed(inPixel: index)
                    return SIMD4(Int64(red[0]), Int64(red[4]), Int64(red[8]), Int64(red[12]))
                }
                let offset = 4 &* index &* stack.channels
                return SIMD4(
                    truncatingIfNeeded: samples.loadUnaligned(fromByteOffset: offset, as: SIMD4<UInt32>.self))
            }
            var passed = 0
            var passedSums = SIMD4<Int64>.zero
            /// The sums and the length of all pixels left of `place`, which must not decrease between calls.
            func before(_ place: Int) -> (sums: SIMD4<Int64>, length: Int) {
                let offset = max(place - origin, 0)
                let index = min(offset / spacing, stack.count - 1)
                while passed < index {
                    passedSums &+= pixel(passed)
                    passed &+= 1
                }
                let part = min(offset - index * spacing, pixelLength)
                return (
                    passedSums &* Int64(pixelLength) &+ pixel(index) &* Int64(part),
                    index * pixelLength + part
                )
            }
            var place = max(origin, stack.columns.lowerBound * columns)
            let end = min(
                origin + (stack.count - 1) * spacing + pixelLength, stack.columns.upperBound * columns)
            var left = before(place)
            var cell = place / width
            while place < end {
                place = min((cell + 1) * width, end)
                let right = before(place)
                let area = Int64((right.length - left.length) * stack.depth * stacked)
                let levels = (right.sums &- left.sums) &* Int64(stack.depth)
                sums[stack.cellRow * columns + cell] &+= Self.weighted(
                    levels, area: area, channels: stack.channels)
                covered[stack.cellRow * columns + cell] += area
                left = right
                cell += 1
            }
            columnSums[..<Self.length(count: stack.count, channels: stack.channels)].update(repeating: 0)
        }
        stacked = 0
    }

    /// Converts column sums to alpha-weighted sums. Without alpha, the columns hold unweighted levels.
    private static func weighted(_ levels: SIMD4<Int64>, area: Int64, channels: Int) -> SIMD4<Int64> {
        switch channels {
        case 1: SIMD4(levels.x, levels.x, levels.x, area) &* 255
        case 3: SIMD4(levels.x, levels.y, levels.z, area) &* 255
        default: levels
        }
    }

    /// The mean color and alpha of all pixels added so far, in levels.
    var meanLevels: SIMD4<Double> {
        let total = sums.reduce(SIMD4<Double>.zero) { $0 + Self.doubles($1) }
        let area = covered.reduce(0) { $0 + Double($1) }
        return total.w > 0 ? SIMD4(SIMD3(total.x, total.y, total.z) / total.w, total.w / area) : .zero
    }

    /// A cell's color and alpha, in levels. Any part of it that got no pixels counts as `missing`.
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

    /// The index of a pixel's red sum. RGBA sums are grouped as four reds, greens, blues and then alphas.
    private static func placeOfRed(inPixel index: Int) -> Int { 4 &* (index & ~3) &+ index & 3 }

    /// How many column sums a run needs, with padding for whole vectors.
    private static func length(count: Int, channels: Int) -> Int { (count + 3) * channels }

    /// The compiler turns these loops into vector code.
    private mutating func addToColumns(_ run: PixelRun, times: UInt32) {
        let size = run.count * run.channels
        let length = Self.length(count: run.count, channels: run.channels)
        if columnSums.count < length { columnSums = Array(repeating: 0, count: length) }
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
            @inline(__always)
            func add(_ pixels: FourPixels, from index: Int) {
                let place = UnsafeMutableRawPointer(sums + 4 &* index)
                (place.loadUnaligned(as: FourSums.self) + FourSums(of: pixels)).store(at: place)
            }
            let rest = run.count & ~3
            for group in 0..<run.count / 4 {
                add(
                    UnsafeRawPointer(samples + 16 &* group).loadUnaligned(as: FourPixels.self),
                    from: 4 &* group)
            }
            guard rest < run.count else { return }
            var last = FourPixels.zero
            withUnsafeMutableBytes(of: &last) {
                $0.baseAddress!.copyMemory(from: samples + 4 * rest, byteCount: size - 4 * rest)
            }
            add(last, from: rest)
        }
    }
}
