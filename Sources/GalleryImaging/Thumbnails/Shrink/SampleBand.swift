internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Buffers consecutive rows of a few planes, in the filters' 16-bit precision, and passes them to shrinkers,
/// which are faster on several rows at once.
///
/// Invariant: a group of zeros follows each row's samples.
final class SampleBand {
    private static let mostRows: Int = 8
    /// A pixel with less coverage gets the fill color. An interlaced PNG's first pass, at 1/64, has more.
    private static let leastCoverage: Double = 0.01

    let planeCount: Int
    /// The distance in samples between rows of a plane.
    let stride: Int
    /// The columns and rows that the buffered runs cover.
    @exclusivity(unchecked) private(set) var columns: Range<Int> = 0..<0
    @exclusivity(unchecked) private(set) var rows: Range<Int> = 0..<0
    /// The number of samples in each run. An interlaced run has fewer samples than columns.
    @exclusivity(unchecked) private(set) var count: Int = 0

    private let shrinkers: [Shrinker]
    private let width: Int
    private let samples: Scratch<Int16>

    /// `isAveraged` means that a decoder made the samples by averaging squares.
    init(
        from source: SampleGrid, planeCount: Int, isAveraged: Bool = false, to targets: [Shrinker.Target],
        kernels: Kernels = .fastest
    ) {
        self.planeCount = planeCount
        width = source.x.count
        // An odd number of groups keeps a column's samples in different sets of the processor's cache.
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

    /// Adds pixels as premultiplied RGBA, and returns their lowest alpha.
    func add(_ run: PixelRun, at placement: RunPlacement) -> UInt8 {
        precondition(planeCount == 4)
        let span = placement.x..<placement.x + (run.count - 1) * placement.step + 1
        let offset = makeRoom(for: span, y: placement.y, count: run.count)
        return gb_widen_pixels(
            run.start, count, run.channels, placement.step, samples.start + offset, planeStride)
    }

    /// Reserves a whole row for the caller to write, and returns its offset in each plane.
    func addRow(y: Int) -> Int { makeRoom(for: 0..<width, y: y, count: width) }

    /// Makes a row from `addRow` opaque, treating alpha as how much of each pixel has arrived. The first
    /// passes of an interlaced picture keep their colors, and only a pixel with almost no data gets `fill`.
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

    /// The planes of each target, followed by those of its children. For `fill`, see `Shrinker.finish`.
    func finish(fill: SIMD3<Double>? = nil) -> [Planes] {
        flush()
        return shrinkers.flatMap { $0.finish(fill: fill) }
    }

    private func flush() {
        guard !rows.isEmpty else { return }
        for shrinker in shrinkers { shrinker.add(self) }
        rows = 0..<0
    }

    /// Reserves room for a run, and returns its offset in each plane.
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
