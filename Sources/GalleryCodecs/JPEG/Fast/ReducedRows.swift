internal import CGalleryShims
import GalleryColor

/// Decodes a baseline JPEG at a half, a quarter or an eighth of its size, from the blocks that a survey has found.
///
/// Chroma is decoded at the same size as luma, so it needs no upsampling.
struct ReducedRows {
    private let coding: JPEGCoding
    private let shrink: Int
    private let kernels: Kernels
    /// The samples along a side of a luma block, and along a row of the canvas.
    private let side: Int
    private let stride: Int
    private let canvas: YCbCrCanvas
    private let wholeBlock = Scratch<Int16>(capacity: 64)

    /// `shrink` must be no less than the sides of an MCU, in blocks.
    init(coding: JPEGCoding, shrink: Int, kernels: Kernels = .fastest) {
        precondition(shrink >= max(coding.across, coding.down))
        self.coding = coding
        self.shrink = shrink
        self.kernels = kernels
        side = 8 / shrink
        stride = coding.columns.dividedRoundingUp(by: GB_BLOCK_GROUP) * GB_BLOCK_GROUP * coding.across * side
        canvas = YCbCrCanvas(capacity: stride * coding.down * side, layout: coding.layout)
    }

    func deliver(row: Int, of blocks: BaselineBlocks, to sink: any PixelSink) throws(ImageError) {
        func reduce(
            first: Int, across: Int, to size: (width: Int, height: Int),
            into output: UnsafeMutablePointer<Int16>
        ) {
            var line = blocks.line(inRow: row, first: first, across: across)
            gb_reduce_blocks(&line, size.width, size.height, output, stride, kernels == .portable)
        }
        let height = coding.down * side
        for line in 0..<coding.down {
            reduce(
                first: line * coding.across, across: coding.across, to: (side, side),
                into: canvas.luma.start + line * side * stride)
        }
        for (index, plane) in [canvas.blue, canvas.red].enumerated() where coding.isColor {
            reduce(
                first: coding.lumaBlocks + index, across: 1, to: (coding.across * side, height),
                into: plane.start)
        }
        // The picture's edge may cut the last MCU of each row, and every MCU of the last row.
        let isLastRow = (row + 1) * coding.mcuHeight > coding.height
        for column in (isLastRow ? 0 : coding.width / coding.mcuWidth)..<coding.columns {
            redoWithoutPadding(row: row, column: column, of: blocks)
        }
        let pixels = canvas.run(count: stride * height, eighths: .one)
        let top = row * height
        for y in top..<min(top + height, coding.height.dividedRoundingUp(by: shrink)) {
            let start = pixels.start + (y - top) * stride * pixels.layout.pixelBytes
            let run = SampleRun(
                start: start, count: coding.width.dividedRoundingUp(by: shrink), layout: pixels.layout)
            try sink.add(run, at: RunPlacement(y: y))
        }
    }

    /// A block's low frequencies mix in the padding beyond the picture's edge, which some phones leave black. So an
    /// MCU on the edge is decoded in full, and only its part within the picture is averaged.
    private func redoWithoutPadding(row: Int, column: Int, of blocks: BaselineBlocks) {
        let sampling = SIMD2(coding.across, coding.down)
        let shown = SIMD2(coding.width - column * coding.mcuWidth, coding.height - row * coding.mcuHeight)
        let left = column * coding.across * side
        for block in 0..<coding.blocksPerMCU {
            blocks.decode(
                row: row, block: column * coding.blocksPerMCU + block, into: wholeBlock.start, stride: 8)
            if block < coding.lumaBlocks {
                let place = SIMD2(block % coding.across, block / coding.across)
                let corner = canvas.luma.start + left + side * (place.y * stride + place.x)
                average(shown: shown &- 8 &* place, inBoxesOf: SIMD2(repeating: shrink), into: corner)
            } else {
                let plane = block == coding.lumaBlocks ? canvas.blue : canvas.red
                let shownChroma = (shown &+ sampling &- 1) / sampling
                average(shown: shownChroma, inBoxesOf: shrink / sampling, into: plane.start + left)
            }
        }
    }

    /// Writes the means of the block's first `shown` samples, in eighths of a level.
    private func average(
        shown: SIMD2<Int>, inBoxesOf box: SIMD2<Int>, into output: UnsafeMutablePointer<Int16>
    ) {
        let end = pointwiseMin(shown, SIMD2(repeating: 8))
        for top in Swift.stride(from: 0, to: end.y, by: box.y) {
            for left in Swift.stride(from: 0, to: end.x, by: box.x) {
                let rows = top..<min(top + box.y, end.y)
                let columns = left..<min(left + box.x, end.x)
                var sum = 0
                for y in rows {
                    for x in columns { sum += Int(wholeBlock.start[8 * y + x]) }
                }
                let mean = 8 * sum / (rows.count * columns.count)
                output[top / box.y * stride + left / box.x] = Int16(clamping: mean)
            }
        }
    }
}
