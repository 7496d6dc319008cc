import GalleryColor

/// Decodes single MCUs of a baseline scan as libjpeg would, to see how far their block means are off.
struct MCUDecoder {
    /// Chroma is decoded for the 3×3 MCUs around the one in question, since upsampling looks next door.
    private static let chromaStride: Int = 24

    private let coding: JPEGCoding
    private let pipeline: RowPipeline
    private let luma = Scratch<Int16>(capacity: 64 * 8)
    private let blue = Scratch<Int16>(capacity: chromaStride * chromaStride)
    private let red = Scratch<Int16>(capacity: chromaStride * chromaStride)
    private let pixels = Scratch<UInt8>(capacity: 3 * 64 * 8)

    init(coding: JPEGCoding, pipeline: RowPipeline) { (self.coding, self.pipeline) = (coding, pipeline) }

    /// The sums of sRGB red, green and blue over an MCU's visible pixels. The rows next to it must be kept.
    func sums(row: Int, column: Int, of blocks: BaselineBlocks) -> SIMD3<Double> {
        let (across, down) = (coding.across, coding.down)
        for block in 0..<coding.lumaBlocks {
            let corner = luma.start + 64 * across * (block / across) + 8 * (block % across)
            blocks.decode(
                row: row, block: column * coding.blocksPerMCU + block, into: corner, stride: 8 * across)
        }
        // libjpeg interpolates chroma that is halved in either direction, and merely repeats it otherwise.
        let (blendsAcross, blendsDown) = (across == 2, down == 2 && across <= 2)
        for (component, plane) in [(1, blue), (2, red)] where coding.isColor {
            let (center, stride) = (plane.start + 8 * Self.chromaStride + 8, Self.chromaStride)
            for (right, below) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
            where (right == 0 || blendsAcross) && (below == 0 || blendsDown) {
                let corner = center + 8 * (below * stride + right)
                if (0..<coding.columns).contains(column + right), (0..<coding.rows).contains(row + below) {
                    let block = (column + right) * coding.blocksPerMCU + coding.lumaBlocks + component - 1
                    blocks.decode(row: row + below, block: block, into: corner, stride: stride)
                } else {
                    // Past the edge of the picture, the edge repeats.
                    let (edge, outward, along) = (
                        7 * (max(below, 0) * stride + max(right, 0)), below * stride + right,
                        right == 0 ? 1 : stride
                    )
                    for index in 0..<8 {
                        center[edge + index * along + outward] = center[edge + index * along]
                    }
                }
            }
            // A diagonal neighbor has a sixteenth of a say in one pixel, so its value is extrapolated.
            for (x, y) in [(0, 0), (7, 0), (0, 7), (7, 7)] where blendsAcross && blendsDown {
                let (inner, sideways, upright) = (
                    center + y * stride + x, x == 0 ? -1 : 1, y == 0 ? -stride : stride
                )
                inner[sideways + upright] = (inner[sideways] + inner[upright]) / 2
            }
        }
        let (width, height) = (
            min(coding.width - 8 * across * column, 8 * across), min(coding.height - 8 * down * row, 8 * down)
        )
        paint(width: width, height: height, blendsAcross: blendsAcross, blendsDown: blendsDown)
        let sums = pipeline.convert(
            pixels.start, count: width * height, layout: coding.layout
        ).weightedSums
        return SIMD3<Double>(SIMD3(sums.x, sums.y, sums.z)) / 255
    }

    private func paint(width: Int, height: Int, blendsAcross: Bool, blendsDown: Bool) {
        let (stride, shiftAcross, shiftDown) = (Self.chromaStride, coding.across / 2, coding.down / 2)
        var pixel = pixels.start
        for y in 0..<height {
            let line = luma.start + y * 8 * coding.across
            guard coding.isColor else {
                for x in 0..<width { pixel[x] = UInt8(truncatingIfNeeded: line[x] &+ 128) }
                pixel += width
                continue
            }
            let vertical = blendsDown ? (y & 1 == 0 ? -stride : stride) : 0
            // libjpeg rounds up and down by turns, so that rounding has no bias.
            let biases = blendsAcross ? (blendsDown ? (8, 7) : (4, 8)) : (y & 1 == 0 ? (4, 4) : (8, 8))
            for x in 0..<width {
                let near = (8 &+ y &>> shiftDown) &* stride &+ 8 &+ x &>> shiftAcross
                let far = blendsAcross ? near &+ 2 &* (x & 1) &- 1 : near
                @inline(__always)
                func chroma(_ plane: UnsafeMutablePointer<Int16>) -> Int {
                    let (inner, outer) = (
                        3 &* plane[near] &+ plane[near &+ vertical], 3 &* plane[far] &+ plane[far &+ vertical]
                    )
                    return (Int(3 &* inner &+ outer) &+ (x & 1 == 0 ? biases.0 : biases.1)) &>> 4
                }
                YCbCr.store(
                    luma: Int(line[x]), YCbCr.offsets(blue: chroma(blue.start), red: chroma(red.start)),
                    at: pixel)
                pixel += 3
            }
        }
    }
}
