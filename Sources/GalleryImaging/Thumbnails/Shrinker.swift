internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Shrinks a picture as its pixels come, in any order.
///
/// Each run is narrowed, and added to the few rows of the result that take from it. A row is rounded as soon as it
/// has all of its pixels. So the picture is never held, and for most formats only a few rows are at full precision.
final class Shrinker {
    /// Each tap adds a rounding error, so a larger reduction than this takes a second step.
    private static let largestReduction: Int = 12
    /// The numbers of one working pixel.
    private static let lanes: Int = 4

    private let finalSize: SIMD2<Int>
    private let size: SIMD2<Int>
    private let across: LanczosFilter
    private let down: LanczosFilter
    private let isPortable: Bool
    /// Invariant: it reaches as far as any pixel's taps do.
    private let line: Scratch<Int16>
    private let narrowed: Scratch<Int16>
    private let sourceWidth: Int
    /// The sums of the rows that are under way, and how many source pixels each still lacks.
    private var sums: [Scratch<Int16>?]
    private var lacking: [Int]
    private var spareSums: [Scratch<Int16>] = []
    private var pixels: [SIMD4<UInt8>]
    private var isOpaque: Bool = true
    private var isLineClear: Bool = true

    /// Neither side may grow.
    init(
        from whole: SIMD2<Int>, scale: DecodedScale = DecodedScale(), to finalSize: SIMD2<Int>,
        kernels: Kernels = .fastest
    ) {
        func firstStep(_ axis: Int) -> Int {
            let least = whole[axis].dividedRoundingUp(by: scale.factor * Self.largestReduction)
            return least <= finalSize[axis] ? finalSize[axis] : max(least, 3 * finalSize[axis])
        }
        let sourceWidth = whole.x.dividedRoundingUp(by: scale.factor)
        self.sourceWidth = sourceWidth
        self.finalSize = finalSize
        size = SIMD2(firstStep(0), firstStep(1))
        across = LanczosFilter(from: whole.x, decodedAt: scale, to: size.x)
        down = LanczosFilter(from: whole.y, decodedAt: scale, to: size.y)
        isPortable = kernels == .portable
        line = Scratch(capacity: Self.lanes * (sourceWidth + across.tapCount))
        narrowed = Scratch(capacity: Self.lanes * (size.x + GB_PIXEL_GROUP))
        sums = Array(repeating: nil, count: size.y)
        lacking = down.spans.map { $0.count * sourceWidth }
        pixels = Array(repeating: .zero, count: size.x * size.y)
    }

    func add(_ run: PixelRun, at placement: RunPlacement) {
        let span = placement.x..<placement.x + (run.count - 1) * placement.step + 1
        precondition(span.lowerBound >= 0 && span.upperBound <= sourceWidth)
        let columns = across.users(of: span)
        narrow(run, step: placement.step, from: span, into: columns)
        for row in down.users(of: placement.y..<placement.y + 1) {
            let own = sums[row] ?? spareSums.popLast() ?? Scratch(capacity: narrowed.capacity)
            let weight = down.weights[row * down.tapCount + placement.y - down.spans[row].lowerBound]
            gb_add_line(
                narrowed.start, weight, columns.count, own.start + Self.lanes * columns.lowerBound, isPortable
            )
            sums[row] = own
            lacking[row] -= run.count
            if lacking[row] == 0 { round(row) }
        }
    }

    /// The result. What no run has covered is clear in a picture with transparency, and filled in any other.
    func finish() -> Bitmap {
        for row in sums.indices { round(row) }
        var bitmap = Bitmap(pixels: pixels, width: size.x, height: size.y)
        pixels = []
        bitmap.hasAlpha = !isOpaque
        if isOpaque, lacking.contains(where: { $0 > 0 }) { bitmap.fillGaps() }
        return size == finalSize ? bitmap : bitmap.shrunk(to: finalSize)
    }

    private func narrow(_ run: PixelRun, step: Int, from span: Range<Int>, into columns: Range<Int>) {
        let start = line.start + Self.lanes * span.lowerBound
        // A whole row covers the last one, so the line is cleared only for and after a part of a row.
        let isWholeRow = run.count == sourceWidth
        if !isWholeRow, !isLineClear { line.start.update(repeating: 0, count: line.capacity) }
        if !gb_widen_pixels(run.start, run.count, run.channels, step, start, isPortable) { isOpaque = false }
        across.starts[columns].withUnsafeBufferPointer { starts in
            across.weights[(columns.lowerBound * across.tapCount)...].withUnsafeBufferPointer { weights in
                gb_filter_line(
                    line.start, starts.baseAddress, weights.baseAddress, across.tapCount, columns.count,
                    narrowed.start, isPortable)
            }
        }
        if !isWholeRow { start.update(repeating: 0, count: Self.lanes * span.count) }
        isLineClear = !isWholeRow
    }

    private func round(_ row: Int) {
        guard let own = sums[row].take() else { return }
        pixels.withUnsafeMutableBytes { bytes in
            let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self).advanced(by: 4 * row * size.x)
            gb_round_pixels(own.start, size.x, isOpaque && lacking[row] == 0, start, isPortable)
        }
        spareSums.append(own)
    }
}
