internal import CGalleryShims
import GalleryColor

/// The coefficients of a progressive JPEG, a row of MCUs at a time.
///
/// All of its scans are read side by side, so memory follows the file's size and not the picture's.
struct ProgressiveLines: BlockLines {
    private static let coefficientCount: Int = 64

    private struct Component {
        var readers: [BandReader]
        /// How many of a block's first coefficients matter.
        let wanted: Int
        /// The coefficients of each line of blocks in the row, in the layout of `gb_coefficients`.
        let lines: [Scratch<Int16>]
    }

    private let coding: JPEGCoding
    private let blocks: ProgressiveBlocks
    private let isPortable: Bool
    private var components: [Component] = []
    /// For each block of the line that is being read, a mask of its nonzero coefficients.
    private let nonzero: Scratch<UInt64>
    /// The distance from one zigzag index's row of coefficients to the next.
    private let stride: Int

    /// Prepares to read only the scans that `planes` need.
    init(
        for planes: [ReducedPlanes], source: ByteSource, coding: JPEGCoding, blocks: ProgressiveBlocks,
        kernels: Kernels = .fastest
    ) throws(Doubt) {
        self.coding = coding
        self.blocks = blocks
        isPortable = kernels == .portable
        let width = coding.blockCount(ofComponent: 0).x
        nonzero = Scratch(capacity: width)
        // An odd number of groups spreads a block's coefficients over the processor's cache.
        stride = ((width / GB_BLOCK_GROUP + 2) | 1) * GB_BLOCK_GROUP

        for component in coding.quantization.indices {
            let sizes = planes.filter { $0.components.contains(component) }.map(\.blockSamples)
            let wanted = sizes.map { gb_wanted_coefficients($0.x, $0.y) }.max() ?? 1
            let readers = try scans(of: component, wanted: wanted).map { scan throws(Doubt) in
                try BandReader(scan, of: coding, in: source, kernels: kernels)
            }
            let lines = (0..<(component == 0 ? coding.down : 1)).map { _ in
                Scratch<Int16>(capacity: Self.coefficientCount * stride)
            }
            components.append(Component(readers: readers, wanted: wanted, lines: lines))
        }
    }

    /// Rows must be read in order.
    mutating func read(row: Int) throws(Doubt) {
        for component in components.indices {
            let count = components[component].lines.count
            let height = coding.blockCount(ofComponent: component).y
            for line in row * count..<min((row + 1) * count, height) { try read(line: line, of: component) }
        }
    }

    func reduce(component: Int, line: Int, blocks: Range<Int>, into output: gb_block_samples) {
        gb_transform_blocks(
            coefficients(inLine: line, of: component) + blocks.lowerBound, stride, blocks.count,
            coding.quantization[component].start, output, isPortable)
    }

    /// The AC scans that the first `wanted` coefficients of a component need.
    private func scans(of component: Int, wanted: Int) -> [JPEGCoding.Scan] {
        // Blocks that the picture's edge cuts are decoded in full.
        let isCut = coding.sampleCount(ofComponent: component) % Patch.blockSize != .zero
        var last = isCut ? Self.coefficientCount - 1 : wanted - 1
        var needed: [JPEGCoding.Scan] = []
        for scan in coding.detailScans(of: component).reversed() where scan.band.lowerBound <= last {
            needed.append(scan)
            // Reading a refinement takes knowing which coefficients of its whole band are zero so far.
            if scan.highBit > 0 { last = max(last, scan.band.upperBound) }
        }
        return needed.reversed()
    }

    private func coefficients(inLine line: Int, of component: Int) -> UnsafeMutablePointer<Int16> {
        components[component].lines[line % components[component].lines.count].start
    }

    private mutating func read(line: Int, of component: Int) throws(Doubt) {
        let width = coding.blockCount(ofComponent: component).x
        let start = coefficients(inLine: line, of: component)
        let uncut = coding.uncutBlocks(inLine: line, of: component)
        let wanted = components[component].wanted
        // Coefficients beyond the wanted ones are written but not read, except in blocks that the edge cuts.
        start.update(repeating: 0, count: (uncut < width ? Self.coefficientCount : wanted) * stride)
        nonzero.start.update(repeating: 0, count: width)

        let (row, first) = coding.place(ofLine: line, component: component)
        let values = blocks.values(inRow: row)
        let across = component == 0 ? coding.across : 1
        let (shift, blocksPerMCU) = (across.trailingZeroBitCount, coding.blocksPerMCU)
        for block in 0..<width {
            start[block] = values[(block &>> shift) &* blocksPerMCU &+ first &+ (block & (across &- 1))]
        }

        for index in components[component].readers.indices {
            for (blocks, wanted) in [(0..<uncut, wanted), (uncut..<width, Self.coefficientCount)] {
                try components[component].readers[index].read(
                    blocks.count, nonzero: nonzero.start + blocks.lowerBound,
                    into: gb_coefficients(
                        start: start + blocks.lowerBound, stride: stride, wanted: Int32(wanted)))
            }
        }
    }
}
