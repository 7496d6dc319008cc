import GalleryColor

/// Turns DC values into the sRGB sums that the picture would have if every block were flat.
struct BlockMeans {
    private let coding: JPEGCoding
    private let canvas: YCbCrCanvas

    /// Blocks that overhang the picture are padded with copies of its edge, which shifts their means. Along
    /// a short side, too many of them would. Small images decode quickly anyway.
    static func canStandIn(for header: ImageHeader) -> Bool {
        header.width * header.height >= 600_000
            && [header.width, header.height].allSatisfy { $0 >= 1024 || $0.isMultiple(of: 8) }
    }

    init(coding: JPEGCoding, pipeline: RowPipeline) {
        self.coding = coding
        canvas = YCbCrCanvas(
            capacity: coding.columns * coding.across, layout: coding.layout, pipeline: pipeline)
    }

    /// The sums of red, green and blue over the visible pixels of some MCUs, given their row's DC values.
    func sums(of values: UnsafeBufferPointer<Int16>, row: Int, columns: Range<Int>) -> SIMD3<Double> {
        let width =
            min(columns.upperBound * 8 * coding.across, coding.width) - columns.lowerBound * 8 * coding.across
        let blocks = width.dividedRoundingUp(by: 8)
        var total = SIMD4<Int>.zero
        for line in 0..<coding.down {
            let height = min(coding.height - 8 * (row * coding.down + line), 8)
            guard height > 0 else { break }
            gather(values, line: line, columns: columns)
            let run = canvas.run(count: blocks, eighths: coding.dcSteps)
            let overhang = run[blocks - 1..<blocks].weightedSums &* (8 * blocks - width)
            total &+= (run.weightedSums &* 8 &- overhang) &* height
        }
        return SIMD3<Double>(SIMD3(total.x, total.y, total.z)) / 255
    }

    /// One pixel for each luma block in a line of blocks.
    private func gather(_ values: UnsafeBufferPointer<Int16>, line: Int, columns: Range<Int>) {
        let size = coding.blocksPerMCU
        let lumaBlocks = coding.lumaBlocks
        let luma = canvas.luma.start
        let blue = canvas.blue.start
        let red = canvas.red.start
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
