internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Shrinks a few planes of one size as their samples come, in any order.
///
/// Each run is narrowed, and added to the few rows of the result that take from it. A row is rounded as soon as it
/// has all of its samples. So the picture is never held, and for most formats only a few rows are at full precision.
final class Shrinker {
    /// Each tap adds a rounding error, so a larger reduction than this takes a second step.
    private static let largestReduction: Int = 12
    /// The second step shrinks by at least this much, so that the first one costs no sharpness.
    private static let leastSecondStep: Int = 3
    /// Three lobes on either side, in whole groups.
    static let mostTaps: Int = 6 * largestReduction + 2 * GB_TAP_GROUP

    private let finalGrid: SampleGrid
    private let across: LanczosFilter
    private let down: LanczosFilter
    private let kernels: Kernels
    /// The samples in one plane's row of `narrowed` and of the sums, in whole groups.
    private let stride: Int
    private let narrowed: Scratch<Int16>
    /// The sums of the rows that are under way, and how many source samples each still lacks.
    private var sums: [Scratch<Int16>?]
    private var lacking: [Int]
    private var spareSums: [Scratch<Int16>] = []
    private var result: Planes

    /// It takes the runs of `line`.
    init(
        from line: SampleLine, isAveraged: Bool = false, to finalGrid: SampleGrid, kernels: Kernels = .fastest
    ) {
        func firstStep(from source: SampleAxis, to target: SampleAxis) -> SampleAxis {
            let reduction = target.pitch / source.pitch
            let least = Int((Double(target.count) * reduction / Double(Self.largestReduction)).rounded(.up))
            return least <= target.count
                ? target : target.divided(into: max(least, Self.leastSecondStep * target.count))
        }
        let source = line.grid
        let grid = SampleGrid(
            x: firstStep(from: source.x, to: finalGrid.x), y: firstStep(from: source.y, to: finalGrid.y))
        self.finalGrid = finalGrid
        self.kernels = kernels
        across = LanczosFilter(from: source.x, isAveraged: isAveraged, to: grid.x)
        down = LanczosFilter(from: source.y, isAveraged: isAveraged, to: grid.y)
        precondition(across.tapCount <= Self.mostTaps)
        stride = across.starts.count
        narrowed = Scratch(capacity: line.planeCount * stride)
        sums = Array(repeating: nil, count: grid.y.count)
        lacking = down.spans.map { $0.count * source.x.count }
        result = Planes(grid: grid, count: line.planeCount)
    }

    /// Whether some of the source that it takes from has not come.
    var hasGaps: Bool { lacking.contains { $0 > 0 } }

    func add(_ line: SampleLine) {
        let rows = down.users(of: line.y..<line.y + 1)
        guard !rows.isEmpty else { return }
        // Samples that take nothing from the run come out as zeros, so it does no harm to fill up the groups.
        let users = across.users(of: line.span)
        let first = users.lowerBound / GB_SAMPLE_GROUP * GB_SAMPLE_GROUP
        let count = (users.upperBound - first).dividedRoundingUp(by: GB_SAMPLE_GROUP) * GB_SAMPLE_GROUP
        narrow(line, into: first..<first + count)
        for row in rows {
            let own = sums[row] ?? spareSums.popLast() ?? Scratch(capacity: narrowed.capacity)
            let weight = down.weight(of: line.y, in: row)
            for plane in 0..<result.count {
                let offset = plane * stride + first
                gb_add_line(narrowed.start + offset, weight, count, own.start + offset, kernels == .portable)
            }
            sums[row] = own
            lacking[row] -= line.count
            if lacking[row] == 0 { round(row) }
        }
    }

    /// The result, in which zeros stand for what no run has covered.
    func finish() -> Planes {
        for row in sums.indices { round(row) }
        return result.grid == finalGrid ? result : result.shrunk(to: finalGrid, kernels: kernels)
    }

    private func narrow(_ line: SampleLine, into columns: Range<Int>) {
        across.starts[columns].withUnsafeBufferPointer { starts in
            across.weights[(columns.lowerBound * across.tapCount)...].withUnsafeBufferPointer { weights in
                for plane in 0..<result.count {
                    gb_filter_line(
                        line.start(ofPlane: plane), starts.baseAddress, weights.baseAddress, across.tapCount,
                        columns.count, narrowed.start + plane * stride + columns.lowerBound)
                }
            }
        }
    }

    private func round(_ row: Int) {
        guard let own = sums[row].take() else { return }
        let width = result.grid.x.count
        for plane in 0..<result.count {
            gb_round_sums(own.start + plane * stride, width, result.start(ofPlane: plane) + row * width)
        }
        own.start.update(repeating: 0, count: own.capacity)
        spareSums.append(own)
    }
}
