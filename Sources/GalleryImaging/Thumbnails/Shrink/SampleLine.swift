internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// A run of one row of a few planes, in the precision that filters work in.
///
/// Invariant: the rest of the row is zeros, for as far beyond its end as a filter's taps reach.
final class SampleLine {
    let grid: SampleGrid
    let planeCount: Int
    /// Where the run lies. An interlaced one has fewer samples than its span.
    private(set) var span: Range<Int> = 0..<0
    private(set) var y: Int = 0
    private(set) var count: Int = 0

    private let stride: Int
    private let samples: Scratch<Int16>

    init(grid: SampleGrid, planeCount: Int) {
        self.grid = grid
        self.planeCount = planeCount
        stride = grid.x.count + Shrinker.mostTaps
        samples = Scratch(capacity: planeCount * stride)
    }

    func start(ofPlane plane: Int) -> UnsafeMutablePointer<Int16> { samples.start + plane * stride }

    /// Takes one of some rows.
    func load(row: Int, of rows: PlaneRows) {
        precondition(rows.planes.count == planeCount)
        move(to: rows.area.x, y: row, count: rows.area.x.count)
        let whole = Double(GB_WHOLE_GAIN)
        let levels = gb_levels(
            gain: Int32(rows.gain * whole + 0.5), offset: Int32(rows.offset * whole), is_deep: rows.isDeep)
        for (index, plane) in rows.planes.enumerated() {
            let first = plane.start + (row - rows.area.y.lowerBound) * plane.stride
            gb_widen_samples(first, count, levels, start(ofPlane: index) + span.lowerBound)
        }
    }

    /// Takes pixels as red, green and blue times alpha, and alpha. Returns their least alpha.
    func load(_ run: PixelRun, at placement: RunPlacement) -> UInt8 {
        precondition(planeCount == 4)
        move(
            to: placement.x..<placement.x + (run.count - 1) * placement.step + 1, y: placement.y,
            count: run.count)
        return gb_widen_pixels(
            run.start, count, run.channels, placement.step, samples.start + placement.x, stride)
    }

    private func move(to newSpan: Range<Int>, y: Int, count: Int) {
        precondition(newSpan.lowerBound >= 0 && newSpan.upperBound <= grid.x.count)
        let coversLastRun = newSpan == span && count == span.count
        for plane in 0..<planeCount where !coversLastRun {
            (start(ofPlane: plane) + span.lowerBound).update(repeating: 0, count: span.count)
        }
        span = newSpan
        self.y = y
        self.count = count
    }
}
