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
        let pixels = canvas.run(count: stride * height, eighths: .one)
        let top = row * height
        for y in top..<min(top + height, coding.height.dividedRoundingUp(by: shrink)) {
            let start = pixels.start + (y - top) * stride * pixels.layout.pixelBytes
            let run = SampleRun(
                start: start, count: coding.width.dividedRoundingUp(by: shrink), layout: pixels.layout)
            try sink.add(run, at: RunPlacement(y: y))
        }
    }
}
