internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Gathers runs of a few planes that lie right below one another, in the precision that filters work in, and hands
/// them on to shrinkers. Those are quicker with several rows at once.
///
/// Invariant: a group of zeros follows each row's samples.
final class SampleBand {
    private static let mostRows: Int = 8
    /// An interlaced PNG's first pass has one pixel in 64.
    private static let leastCoverage: Double = 0.01

    let planeCount: Int
    /// From one row of a plane to the next.
    let stride: Int
    /// Where the runs lie.
    @exclusivity(unchecked) private(set) var columns: Range<Int> = 0..<0
    @exclusivity(unchecked) private(set) var rows: Range<Int> = 0..<0
    /// The samples in each. An interlaced run has fewer than its columns.
    @exclusivity(unchecked) private(set) var count: Int = 0

    private let shrinkers: [Shrinker]
    private let width: Int
    private let samples: Scratch<Int16>

    /// `isAveraged` tells that a decoder has made the samples by averaging squares.
    init(
        from source: SampleGrid, planeCount: Int, isAveraged: Bool = false, to targets: [Shrinker.Target],
        kernels: Kernels = .fastest
    ) {
        self.planeCount = planeCount
        width = source.x.count
        // An odd number of groups spreads a column over the processor's cache.
        stride = ((width.dividedRoundingUp(by: GB_COLUMN_GROUP) + 1) | 1) * GB_COLUMN_GROUP
        samples = Scratch(capacity: planeCount * Self.mostRows * stride)
        shrinkers = targets.map {
            Shrinker(from: source, planeCount: planeCount, isAveraged: isAveraged, to: $0, kernels: kernels)
        }
    }

    var planeStride: Int { Self.mostRows * stride }

    func start(ofPlane plane: Int) -> UnsafeMutablePointer<Int16> { samples.start + plane * planeStride }

    func add(_ source: PlaneRows) {
        precondition(source.planes.count == planeCount)
        let whole = Double(GB_WHOLE_GAIN)
        let levels = gb_levels(
            gain: Int32(source.gain * whole + 0.5), offset: Int32(source.offset * whole),
            is_deep: source.isDeep)
        for (index, y) in source.area.y.enumerated() {
            let offset = makeRoom(for: source.area.x, y: y, count: source.area.x.count)
            for (plane, own) in source.planes.enumerated() {
                gb_widen_samples(
                    own.start + index * own.stride, count, levels, start(ofPlane: plane) + offset)
            }
        }
    }

    /// Takes pixels as red, green and blue times alpha, and alpha. Returns their least alpha.
    func add(_ run: PixelRun, at placement: RunPlacement) -> UInt8 {
        precondition(planeCount == 4)
        let span = placement.x..<placement.x + (run.count - 1) * placement.step + 1
        let offset = makeRoom(for: span, y: placement.y, count: run.count)
        return gb_widen_pixels(
            run.start, count, run.channels, placement.step, samples.start + offset, planeStride)
    }

    /// Takes a whole row that the caller then writes, and returns where in each plane it is to go.
    func addRow(y: Int) -> Int { makeRoom(for: 0..<width, y: y, count: width) }

    /// Makes such a row opaque, where its alpha tells how much of each pixel has come. The first passes of an
    /// interlaced picture then keep their colors, and only a pixel of which next to nothing has come gets `fill`.
    func fillGaps(inRowAt offset: Int, with fill: SIMD3<Double>) {
        let white = Double(GB_LINE_WHITE)
        let alphas = start(ofPlane: 3) + offset
        for plane in 0..<3 {
            let colors = start(ofPlane: plane) + offset
            for x in 0..<width {
                let coverage = Double(alphas[x]) / white
                let color =
                    coverage < Self.leastCoverage ? fill[plane] / 255 * white : Double(colors[x]) / coverage
                colors[x] = Int16(color.clamped(to: 0...white))
            }
        }
        alphas.update(repeating: Int16(white), count: width)
    }

    /// The planes of each target, followed by those of its children. `fill` is as a `Shrinker` takes it.
    func finish(fill: SIMD3<Double>? = nil) -> [Planes] {
        flush()
        return shrinkers.flatMap { $0.finish(fill: fill) }
    }

    private func flush() {
        guard !rows.isEmpty else { return }
        for shrinker in shrinkers { shrinker.add(self) }
        rows = 0..<0
    }

    /// Returns where in each plane the run is to go.
    private func makeRoom(for span: Range<Int>, y: Int, count: Int) -> Int {
        precondition(span.lowerBound >= 0 && span.upperBound <= width)
        let continues = span == columns && count == self.count && y == rows.upperBound
        if !continues || rows.count == Self.mostRows { flush() }
        columns = span
        self.count = count
        rows = (rows.isEmpty ? y : rows.lowerBound)..<y + 1

        let offset = (rows.count - 1) * stride
        let written = count == span.count ? count : 0
        for plane in 0..<planeCount {
            let rest = start(ofPlane: plane) + offset + written
            rest.update(repeating: 0, count: span.count + GB_COLUMN_GROUP - written)
        }
        return offset
    }
}
