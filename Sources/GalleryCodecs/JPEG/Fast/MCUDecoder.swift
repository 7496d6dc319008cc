internal import CGalleryShims
import GalleryColor

/// Holds the coefficients of some of a picture's blocks.
protocol BlockStore {
    /// Decodes a block of a row of MCUs to 8×8 levels centered on zero, in rows that start `stride` apart.
    func decode(row: Int, block: Int, into output: UnsafeMutablePointer<Int16>, stride: Int)
}

/// Decodes single MCUs as libjpeg would, to see how far their block means are off.
struct MCUDecoder {
    /// Chroma is decoded for the 3×3 MCUs around the one in question, since upsampling reads the neighbors.
    private static let chromaStride: Int = 24

    private let coding: JPEGCoding
    private let blendsAcross: Bool
    private let blendsDown: Bool
    /// The MCUs whose chroma affects one MCU's pixels, as offsets from it.
    private let neighbors: [(right: Int, below: Int)]
    private let means: BlockMeans
    private let canvas: YCbCrCanvas
    private let chroma = Scratch<Int16>(capacity: chromaStride * chromaStride)

    init(coding: JPEGCoding) {
        self.coding = coding
        canvas = YCbCrCanvas(capacity: 64 * coding.lumaBlocks, layout: coding.layout)
        means = BlockMeans(coding: coding, columns: 1)
        // libjpeg interpolates chroma that is halved in either direction, and merely repeats it otherwise.
        let blendsAcross = coding.across == 2
        let blendsDown = coding.down == 2 && coding.across <= 2
        self.blendsAcross = blendsAcross
        self.blendsDown = blendsDown
        neighbors =
            [(0, 0)] + (blendsAcross ? [(-1, 0), (1, 0)] : []) + (blendsDown ? [(0, -1), (0, 1)] : [])
    }

    /// An MCU in full and as block means, valid until the next call. `values` are its row's DC values.
    func patch(_ draw: MCUSample.Draw, of blocks: some BlockStore, values: UnsafeBufferPointer<Int16>)
        -> Patch
    {
        let left = draw.column * coding.mcuWidth
        let top = draw.row * coding.mcuHeight
        return Patch(
            area: PixelArea(x: left..<left + coding.mcuWidth, y: top..<top + coding.mcuHeight),
            weight: draw.weight,
            pixels: pixels(row: draw.row, column: draw.column, of: blocks),
            blockMeans: means.run(of: values, column: draw.column))
    }

    /// An MCU's pixels, valid until the next call. `blocks` must also hold its four neighbors' chroma.
    func pixels(row: Int, column: Int, of blocks: some BlockStore) -> SampleRun {
        let across = coding.across
        for block in 0..<coding.lumaBlocks {
            let corner = canvas.luma.start + 64 * across * (block / across) + 8 * (block % across)
            blocks.decode(
                row: row, block: column * coding.blocksPerMCU + block, into: corner, stride: 8 * across)
        }
        for component in 1..<coding.quantization.count {
            decodeChroma(component, row: row, column: column, of: blocks)
            let plane = component == 1 ? canvas.blue : canvas.red
            gb_upsample_chroma(center, Self.chromaStride, across, coding.down, blendsDown, plane.start)
        }
        return canvas.run(count: 64 * coding.lumaBlocks)
    }

    /// The first sample of the middle block of chroma.
    private var center: UnsafeMutablePointer<Int16> { chroma.start + 8 * Self.chromaStride + 8 }

    private func decodeChroma(_ component: Int, row: Int, column: Int, of blocks: some BlockStore) {
        let stride = Self.chromaStride
        for (right, below) in neighbors {
            if (0..<coding.columns).contains(column + right), (0..<coding.rows).contains(row + below) {
                let block = (column + right) * coding.blocksPerMCU + coding.lumaBlocks + component - 1
                let corner = center + 8 * (below * stride + right)
                blocks.decode(row: row + below, block: block, into: corner, stride: stride)
            } else {
                // Past the edge of the picture, the edge repeats.
                let edge = center + 7 * (max(below, 0) * stride + max(right, 0))
                let outward = below * stride + right
                let along = right == 0 ? 1 : stride
                for index in 0..<8 { edge[index * along + outward] = edge[index * along] }
            }
        }
        guard blendsAcross, blendsDown else { return }
        // A diagonal neighbor has a weight of only 1/16 in one pixel, so its value is estimated, not decoded.
        for (x, y) in [(0, 0), (7, 0), (0, 7), (7, 7)] {
            let inner = center + y * stride + x
            let sideways = x == 0 ? -1 : 1
            let upright = y == 0 ? -stride : stride
            inner[sideways + upright] = (inner[sideways] + inner[upright]) / 2
        }
    }
}
