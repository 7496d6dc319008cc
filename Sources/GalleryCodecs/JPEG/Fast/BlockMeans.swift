import GalleryColor

/// Turns DC values into a picture an eighth of the size, in which each pixel is the mean of a block.
struct BlockMeans {
    private let coding: JPEGCoding
    private let dcSteps: SIMD3<Int32>
    private let canvas: YCbCrCanvas

    /// Allocates room for `columns` MCUs, or by default for a whole row.
    init(coding: JPEGCoding, columns: Int? = nil) {
        self.coding = coding
        dcSteps = coding.dcSteps
        canvas = YCbCrCanvas(capacity: (columns ?? coding.columns) * coding.lumaBlocks, layout: coding.layout)
    }

    /// Hands a row of MCUs to the surveys, given its DC values.
    func deliver(_ values: UnsafeBufferPointer<Int16>, row: Int, to surveys: [Survey]) {
        let count = coding.width.dividedRoundingUp(by: 8)
        for line in 0..<coding.down {
            let top = row * coding.mcuHeight + 8 * line
            guard top < coding.height else { break }
            gather(values, line: line, columns: 0..<coding.columns, to: 0)
            let run = canvas.run(count: count, eighths: dcSteps)
            for survey in surveys {
                for area in survey.request.areas where area.y.overlaps(top..<top + 8) && !area.x.isEmpty {
                    let first = area.x.lowerBound / 8
                    let part = SampleRun(
                        start: run.start + first * run.layout.pixelBytes,
                        count: area.x.upperBound.dividedRoundingUp(by: 8) - first, layout: run.layout)
                    survey.addReduced(part, RunPlacement(x: 8 * first, y: top, size: 8), area)
                }
            }
        }
    }

    /// The block means of one MCU, line by line. They are valid until the next call.
    func run(of values: UnsafeBufferPointer<Int16>, column: Int) -> SampleRun {
        for line in 0..<coding.down {
            gather(values, line: line, columns: column..<column + 1, to: line * coding.across)
        }
        return canvas.run(count: coding.lumaBlocks, eighths: dcSteps)
    }

    /// Copies DC values to the canvas, one pixel for each luma block in a line of blocks.
    private func gather(_ values: UnsafeBufferPointer<Int16>, line: Int, columns: Range<Int>, to offset: Int)
    {
        let size = coding.blocksPerMCU
        let lumaBlocks = coding.lumaBlocks
        let luma = canvas.luma.start + offset
        let blue = canvas.blue.start + offset
        let red = canvas.red.start + offset
        let first = values.baseAddress! + columns.lowerBound * size
        guard coding.isColor else { return luma.update(from: first, count: columns.count) }
        /// The inner loop unrolls for a constant width.
        @inline(__always)
        func gather(across: Int) {
            var lumas = first + line * across
            var chromas = first + lumaBlocks
            for column in 0..<columns.count {
                let blueValue = chromas[0]
                let redValue = chromas[1]
                for block in 0..<across {
                    let pixel = column &* across &+ block
                    luma[pixel] = lumas[block]
                    blue[pixel] = blueValue
                    red[pixel] = redValue
                }
                lumas = lumas + size
                chromas = chromas + size
            }
        }
        switch coding.across {
        case 1: gather(across: 1)
        case 2: gather(across: 2)
        case let across: gather(across: across)
        }
    }
}
