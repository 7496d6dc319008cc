import GalleryColor

/// JPEG's YCbCr, with libjpeg's arithmetic so that a flat block comes out to the level.
enum YCbCr {
    /// What chroma, centered on zero, adds to luma in each of red, green and blue.
    @inline(__always)
    static func offsets(blue: Int, red: Int) -> (Int, Int, Int) {
        let half = 1 << 15
        return (
            (91_881 &* red &+ half) &>> 16, (half &- 22_554 &* blue &- 46_802 &* red) &>> 16,
            (116_130 &* blue &+ half) &>> 16
        )
    }

    /// The same, for amounts that are not whole levels.
    static func rgb(_ value: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3(1.402 * value.z, -0.344_136 * value.y - 0.714_136 * value.z, 1.772 * value.y) + value.x
    }

    /// The level of a block with no detail, centered on zero. A DC value is eight times its block's mean.
    @inline(__always)
    static func level(dc: Int16, step: Int) -> Int { min(max((Int(dc) &* step &+ 4) &>> 3, -128), 127) }

    @inline(__always)
    static func store(luma: Int, _ offsets: (Int, Int, Int), at pixel: UnsafeMutablePointer<UInt8>) {
        let level = luma &+ 128
        let sums = (level &+ offsets.0, level &+ offsets.1, level &+ offsets.2)
        if (sums.0 | sums.1 | sums.2) & ~255 == 0 {
            (pixel[0], pixel[1], pixel[2]) = (
                UInt8(truncatingIfNeeded: sums.0), UInt8(truncatingIfNeeded: sums.1),
                UInt8(truncatingIfNeeded: sums.2)
            )
        } else {
            (pixel[0], pixel[1], pixel[2]) = (
                UInt8(clamping: sums.0), UInt8(clamping: sums.1), UInt8(clamping: sums.2)
            )
        }
    }
}

/// Turns DC values into the sRGB sums that the picture would have if every block were flat.
struct BlockMeans {
    private let coding: JPEGCoding
    private let pipeline: RowPipeline
    private let pixels: Scratch<UInt8>

    /// Blocks that overhang the picture are padded with copies of its edge, which shifts their means. Along
    /// a side of 1024 pixels or more, that moves the whole mean by under 0.4 levels. Small images decode
    /// quickly anyway.
    static func canStandIn(for header: ImageHeader) -> Bool {
        header.width * header.height >= 600_000
            && [header.width, header.height].allSatisfy { $0 >= 1024 || $0.isMultiple(of: 8) }
    }

    init(coding: JPEGCoding, pipeline: RowPipeline) {
        (self.coding, self.pipeline) = (coding, pipeline)
        pixels = Scratch(capacity: 3 * coding.columns * coding.across)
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
            paint(values, line: line, columns: columns)
            let run = pipeline.convert(
                pixels.start, count: blocks, layout: coding.layout)
            let overhang = run[blocks - 1..<blocks].weightedSums &* (8 * blocks - width)
            total &+= (run.weightedSums &* 8 &- overhang) &* height
        }
        return SIMD3<Double>(SIMD3(total.x, total.y, total.z)) / 255
    }

    /// One pixel for each luma block in a line of blocks.
    private func paint(_ values: UnsafeBufferPointer<Int16>, line: Int, columns: Range<Int>) {
        let (across, lumaBlocks, lumaStep) = (coding.across, coding.lumaBlocks, coding.quantization[0][0])
        var pixel = pixels.start
        guard coding.isColor else {
            for column in columns {
                pixel[column &- columns.lowerBound] = UInt8(
                    truncatingIfNeeded: YCbCr.level(dc: values[column], step: lumaStep) &+ 128)
            }
            return
        }
        let (blueStep, redStep) = (coding.quantization[1][0], coding.quantization[2][0])
        for column in columns {
            let mcu = column &* (lumaBlocks &+ 2)
            let offsets = YCbCr.offsets(
                blue: YCbCr.level(dc: values[mcu &+ lumaBlocks], step: blueStep),
                red: YCbCr.level(dc: values[mcu &+ lumaBlocks &+ 1], step: redStep))
            var block = mcu &+ line &* across
            let end = block &+ across
            repeat {
                YCbCr.store(luma: YCbCr.level(dc: values[block], step: lumaStep), offsets, at: pixel)
                (pixel, block) = (pixel + 3, block &+ 1)
            } while block < end
        }
    }
}
