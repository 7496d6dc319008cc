internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Shrinks a few planes of one size as their samples come, in any order.
///
/// Each band of rows is added to the few rows of the result that take from it, which are still as wide as the source.
/// A row is narrowed and rounded as soon as it has all of its samples. So the picture is never held.
final class Shrinker {
    /// Each tap adds a rounding error, so a larger reduction than this takes a second step.
    private static let largestReduction: Int = 12
    /// The second step shrinks by at least this much, so that the first one costs no sharpness.
    private static let leastSecondStep: Int = 3
    /// So many sums may be under way in each plane, which is enough for a row of a phone's tiles.
    private static let mostWideSums: Int = 1 << 21

    private let finalGrid: SampleGrid
    private let across: LanczosFilter
    private let down: LanczosFilter
    private let kernels: Kernels
    private let result: Planes
    /// From one plane's sums to the next, with room for a filter to reach past their end.
    private let stride: Int
    private let narrowed: Scratch<Int16>
    /// How many source samples each row still lacks.
    private let lacking: Scratch<Int>

    /// The sums of the rows that are under way.
    private var sums: [Int: Scratch<Int16>] = [:]
    private var spareSums: [Scratch<Int16>] = []
    private var uses: [gb_band_use] = []
    /// An interlaced picture leaves every row unfinished for long, so what they have so far is kept here, narrowed.
    private var setAside: Scratch<Int16>?

    init(from source: SampleGrid, planeCount: Int, isAveraged: Bool, to finalGrid: SampleGrid, kernels: Kernels) {
        let grid = SampleGrid(
            x: Self.firstStep(from: source.x, to: finalGrid.x), y: Self.firstStep(from: source.y, to: finalGrid.y))
        self.finalGrid = finalGrid
        self.kernels = kernels
        across = LanczosFilter(from: source.x, isAveraged: isAveraged, to: grid.x)
        down = LanczosFilter(from: source.y, isAveraged: isAveraged, to: grid.y)
        result = Planes(grid: grid, count: planeCount)
        stride = source.x.count + max(across.tapCount, GB_COLUMN_GROUP)
        narrowed = Scratch(capacity: across.starts.count)
        lacking = Scratch(copying: down.spans.map { $0.count * source.x.count })
    }

    /// Whether some of the source that it takes from has not come.
    var hasGaps: Bool { down.spans.indices.contains { lacking.start[$0] > 0 } }

    func add(_ band: SampleBand) {
        let rows = down.users(of: band.rows)
        if sums.count * stride > Self.mostWideSums, sums.count > 2 * rows.count { setAllAside() }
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
        for plane in 0..<result.count {
            gb_add_band(
                band.start(ofPlane: plane), band.stride, band.columns.count, uses, uses.count, plane * stride,
                kernels == .portable)
        }
        for row in rows where lacking.start[row] == 0 { round(row) }
    }

    /// The result, in which zeros stand for what no run has covered.
    func finish() -> Planes {
        for row in down.spans.indices where lacking.start[row] != 0 { round(row) }
        return result.grid == finalGrid ? result : result.shrunk(to: finalGrid, kernels: kernels)
    }

    private static func firstStep(from source: SampleAxis, to target: SampleAxis) -> SampleAxis {
        let sourceCount = Double(target.count) * target.pitch / source.pitch
        let least = Int((sourceCount / Double(largestReduction)).rounded(.up))
        return least <= target.count ? target : target.divided(into: max(least, leastSecondStep * target.count))
    }

    private func sums(ofRow row: Int) -> Scratch<Int16> {
        if let known = sums[row] { return known }
        let fresh = spareSums.popLast() ?? Scratch(capacity: result.count * stride)
        sums[row] = fresh
        return fresh
    }

    private func round(_ row: Int) {
        let width = result.grid.x.count
        narrow(row) { plane, _ in gb_round_sums(narrowed.start, width, result.start(ofPlane: plane) + row * width) }
    }

    private func setAllAside() {
        if setAside == nil { setAside = Scratch(capacity: result.count * result.grid.sampleCount) }
        for row in Array(sums.keys) {
            narrow(row) { _, aside in aside?.update(from: narrowed.start, count: result.grid.x.count) }
        }
    }

    /// Puts all that a row has so far into `narrowed`, a plane at a time, and frees its wide sums. `body` gets the
    /// plane, and where its row is set aside.
    private func narrow(_ row: Int, _ body: (Int, UnsafeMutablePointer<Int16>?) -> Void) {
        let wide = sums(ofRow: row)
        let width = result.grid.x.count
        for plane in 0..<result.count {
            across.apply(to: wide.start + plane * stride, into: narrowed.start)
            let aside = setAside?.start.advanced(by: plane * result.grid.sampleCount + row * width)
            if let aside {
                for x in 0..<width { narrowed.start[x] &+= aside[x] }
            }
            body(plane, aside)
        }
        wide.start.update(repeating: 0, count: wide.capacity)
        spareSums.append(wide)
        sums[row] = nil
    }
}
