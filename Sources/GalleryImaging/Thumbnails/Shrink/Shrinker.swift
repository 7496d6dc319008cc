internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Shrinks a few planes of one size as their samples arrive, in any order.
///
/// The vertical filter adds each band of rows to the few output rows that read it, still at the source's
/// width. The horizontal filter narrows a row as soon as it is complete. So the whole picture is never held.
final class Shrinker {
    /// A size to make, and the smaller sizes to make from it. The children get its rows unrounded and
    /// unclipped, since clipping the overshoot beside black text on white would darken them.
    struct Target {
        let grid: SampleGrid
        var children: [Target] = []
    }

    /// Each tap adds a rounding error, so a larger reduction than this takes a second step.
    private static let largestReduction: Int = 12
    /// The second step shrinks by at least this much, so that the first one costs no sharpness.
    private static let leastSecondStep: Int = 3
    /// The most full-width sums in progress for each plane, which is enough for a row of a phone's tiles.
    private static let mostWideSums: Int = 1 << 21

    private let grid: SampleGrid
    private let across: LanczosFilter
    private let down: LanczosFilter
    private let kernels: Kernels
    /// The output planes, or nil if this is the first step of two.
    private let result: Planes?
    /// Passes the narrowed rows on to the children.
    private let output: SampleBand
    /// The distance between planes in a row's sums, with room for the filter to read past the end.
    private let stride: Int
    /// How many source samples each row still lacks.
    private let lacking: Scratch<Int>

    /// The sums of each row, while it is under way.
    @exclusivity(unchecked) private var sums: [Scratch<Int16>?]
    @exclusivity(unchecked) private var spareSums: [Scratch<Int16>] = []
    @exclusivity(unchecked) private var uses: [gb_band_use] = []
    private var rowsUnderWay: Int = 0
    /// The narrowed partial sums of unfinished rows. An interlaced picture finishes no row until late.
    private var setAside: Scratch<Int16>?

    init(from source: SampleGrid, planeCount: Int, isAveraged: Bool, to target: Target, kernels: Kernels) {
        grid = SampleGrid(
            x: Self.firstStep(from: source.x, to: target.grid.x),
            y: Self.firstStep(from: source.y, to: target.grid.y))
        self.kernels = kernels
        across = LanczosFilter(from: source.x, isAveraged: isAveraged, to: grid.x)
        down = LanczosFilter(from: source.y, isAveraged: isAveraged, to: grid.y)
        result = grid == target.grid ? Planes(grid: grid, count: planeCount) : nil
        output = SampleBand(
            from: grid, planeCount: planeCount, to: result == nil ? [target] : target.children,
            kernels: kernels)
        stride = source.x.count + max(across.tapCount, GB_COLUMN_GROUP)
        lacking = Scratch(copying: down.spans.map { $0.count * source.x.count })
        sums = Array(repeating: nil, count: grid.y.count)
    }

    func add(_ band: SampleBand) {
        let rows = down.users(of: band.rows)
        if rowsUnderWay * stride > Self.mostWideSums, rowsUnderWay > 2 * rows.count { setAllAside() }
        uses.removeAll(keepingCapacity: true)
        for row in rows {
            let span = down.spans[row]
            let shared = band.rows.clamped(to: span)
            uses.append(
                gb_band_use(
                    sums: sums(ofRow: row).start + band.columns.lowerBound,
                    weights: down.weights(of: row) + (shared.lowerBound - span.lowerBound),
                    first: shared.lowerBound - band.rows.lowerBound, count: shared.count))
            lacking.start[row] -= shared.count * band.count
        }
        for plane in 0..<band.planeCount {
            gb_add_band(
                band.start(ofPlane: plane), band.stride, band.columns.count, uses, uses.count, plane * stride,
                kernels == .portable)
        }
        for row in rows where lacking.start[row] == 0 { finish(row: row) }
    }

    /// Returns this shrinker's planes, then its children's. For an opaque picture in four planes, `fill`
    /// gives the levels for areas that no run covered. Without it, those areas are zeros.
    func finish(fill: SIMD3<Double>?) -> [Planes] {
        for row in sums.indices where lacking.start[row] != 0 { finish(row: row, fill: fill) }
        return (result.map { [$0] } ?? []) + output.finish()
    }

    private static func firstStep(from source: SampleAxis, to target: SampleAxis) -> SampleAxis {
        let sourceCount = Double(target.count) * target.pitch / source.pitch
        let least = Int((sourceCount / Double(largestReduction)).rounded(.up))
        return least <= target.count
            ? target : target.divided(into: max(least, leastSecondStep * target.count))
    }

    private func sums(ofRow row: Int) -> Scratch<Int16> {
        if let known = sums[row] { return known }
        let fresh = spareSums.popLast() ?? Scratch(capacity: output.planeCount * stride)
        sums[row] = fresh
        rowsUnderWay += 1
        return fresh
    }

    private func finish(row: Int, fill: SIMD3<Double>? = nil) {
        let offset = output.addRow(y: row)
        narrow(row: row) { output.start(ofPlane: $0) + offset }
        if let fill { output.fillGaps(inRowAt: offset, with: fill) }
        result?.store(row: row, from: output.start(ofPlane: 0) + offset, stride: output.planeStride)
    }

    private func setAllAside() {
        let width = grid.x.count
        let aside = setAside ?? Scratch(capacity: output.planeCount * grid.sampleCount)
        setAside = aside
        let lines = Scratch<Int16>(capacity: output.planeCount * output.stride)
        for row in sums.indices where sums[row] != nil {
            narrow(row: row) { lines.start + $0 * output.stride }
            for plane in 0..<output.planeCount {
                (aside.start + plane * grid.sampleCount + row * width).update(
                    from: lines.start + plane * output.stride, count: width)
            }
        }
    }

    /// Writes all that a row has so far to a line for each plane, and frees its wide sums.
    private func narrow(row: Int, into lineOfPlane: (Int) -> UnsafeMutablePointer<Int16>) {
        let wide = sums(ofRow: row)
        for plane in 0..<output.planeCount {
            let line = lineOfPlane(plane)
            across.apply(to: wide.start + plane * stride, into: line)
            guard let aside = setAside?.start.advanced(by: plane * grid.sampleCount + row * grid.x.count)
            else { continue }
            for x in 0..<grid.x.count { line[x] &+= aside[x] }
        }
        wide.start.update(repeating: 0, count: wide.capacity)
        spareSums.append(wide)
        sums[row] = nil
        rowsUnderWay -= 1
    }
}
