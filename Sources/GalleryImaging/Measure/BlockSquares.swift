import GalleryCodecs
import GalleryColor

/// The reduced picture that a JPEG's accent is taken from: the means of squares of whole 8×8 blocks, about
/// 256 squares along the longer side. It needs only the DC values, which are the blocks' means.
struct BlockSquares {
    /// The squares that fit into one area.
    private struct Grid {
        let area: PixelArea
        /// The part of the area that the squares cover.
        let covered: PixelArea
        /// The sum of the block means in each square of the current row.
        var sums: [SIMD3<Int>]
    }

    /// A square's side grows by one block for every this many pixels of the longer side.
    private static let pixelsABlockOfSide: Double = 2048
    /// With fewer pixels there are too few squares to vote, and decoding them all costs no more.
    private static let leastPixels: Int = 75_000
    /// The least share of the areas that whole squares must cover. They may miss much of a thin strip.
    private static let leastCover: Double = 0.75

    private(set) var histogram = ColorHistogram()
    /// The side of a square, in pixels.
    private let side: Int
    private var grids: [Grid] = []
    private var rowsLeft: Int = 0

    /// Nil unless the picture has block means, and its areas are large enough for them.
    init?(header: ImageHeader, areas: [PixelArea]) {
        guard let mcu = header.mcuSize else { return nil }
        let longerSide = areas.map { max($0.x.count, $0.y.count) }.max() ?? 0
        side = Patch.blockSize * max(Int((Double(longerSide) / Self.pixelsABlockOfSide).rounded()), 1)
        for area in areas {
            let covered = PixelArea(
                x: squares(in: area.x, mcu: mcu.x, pictureSide: header.width),
                y: squares(in: area.y, mcu: mcu.y, pictureSide: header.height))
            guard covered.pixelCount > 0 else { continue }
            grids.append(
                Grid(
                    area: area, covered: covered, sums: Array(repeating: .zero, count: covered.x.count / side)
                ))
            rowsLeft += covered.y.count / side
        }
        let pixelCount = areas.reduce(0) { $0 + $1.pixelCount }
        let coveredCount = grids.reduce(0) { $0 + $1.covered.pixelCount }
        guard pixelCount >= Self.leastPixels, Double(coveredCount) >= Self.leastCover * Double(pixelCount)
        else { return nil }
    }

    var isComplete: Bool { rowsLeft == 0 }

    /// Takes an area's next line of block means.
    mutating func add(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        guard let index = grids.firstIndex(where: { $0.area == area }),
            grids[index].covered.y.contains(placement.y)
        else { return }
        let covered = grids[index].covered
        let means = run[covered.indices(ofRun: run.count, at: placement)]
        let blocksASide = side / Patch.blockSize
        let endsRow = (placement.y + Patch.blockSize - covered.y.lowerBound).isMultiple(of: side)
        if endsRow { rowsLeft -= 1 }
        guard blocksASide > 1 else { return histogram.add(means) }

        grids[index].sums.withUnsafeMutableBufferPointer { sums in
            for square in sums.indices {
                means[square * blocksASide..<(square + 1) * blocksASide].forEachPixel { red, green, blue, _ in
                    sums[square] &+= SIMD3(red, green, blue)
                }
            }
        }
        if endsRow { finishRow(of: index, blocksASquare: blocksASide * blocksASide) }
    }

    private mutating func finishRow(of index: Int, blocksASquare: Int) {
        let share = 1 / Float(blocksASquare)
        let pixels = grids[index].sums.map { sums -> SIMD4<UInt8> in
            func level(_ sum: Int) -> UInt8 { UInt8(Float(sum) * share + 0.5) }
            return SIMD4(level(sums.x), level(sums.y), level(sums.z), 255)
        }
        pixels.withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
            histogram.add(PixelRun(start: start, count: pixels.count, channels: 4))
        }
        grids[index].sums = Array(repeating: .zero, count: pixels.count)
    }

    /// The part of a span that whole squares cover. An MCU is a group of blocks that share their chroma, so
    /// one that the region's edge cuts is left out: it would bring in color from outside.
    private func squares(in span: Range<Int>, mcu: Int, pictureSide: Int) -> Range<Int> {
        let start = span.lowerBound.dividedRoundingUp(by: mcu) * mcu
        let end = span.upperBound == pictureSide ? pictureSide : span.upperBound / mcu * mcu
        return start..<start + max(end - start, 0) / side * side
    }
}
