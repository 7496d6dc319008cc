internal import CGalleryShims

/// The full coefficients of chosen MCUs of a progressive JPEG.
///
/// That takes a walk through every AC scan, but one that keeps only a word for each of the other blocks.
struct ProgressiveSample: BlockStore {
    typealias Place = (row: Int, column: Int)

    /// The chosen blocks of one component.
    private struct Plane {
        /// Their numbers in the order of the component's scans, ascending.
        let chosen: [Int]
        /// Invariant: 64 for each chosen block, in zigzag order.
        let coefficients: Scratch<Int16>
        /// For each chosen block, a bit for each coefficient that is not zero.
        let nonzero: [UInt64]
    }

    private let coding: JPEGCoding
    private let blocks: ProgressiveBlocks
    private var planes: [Plane] = []
    /// For each component, where a block comes among the chosen ones.
    private var slots: [[Int: Int]] = []

    init(
        of places: [Place], source: ByteSource, coding: JPEGCoding, blocks: ProgressiveBlocks,
        kernels: Kernels = .fastest
    ) throws(Doubt) {
        (self.coding, self.blocks) = (coding, blocks)
        let luma = places.flatMap { place in
            (0..<coding.lumaBlocks).compactMap { number(row: place.row, column: place.column, block: $0) }
        }
        let chroma = places.flatMap { row, column in
            [(row, column), (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
                .compactMap { number(row: $0, column: $1, block: coding.lumaBlocks) }
        }
        for component in coding.quantization.indices {
            let chosen = Set(component == 0 ? luma : chroma).sorted()
            planes.append(try read(component: component, chosen: chosen, from: source, kernels: kernels))
            slots.append(Dictionary(uniqueKeysWithValues: zip(chosen, 0...)))
        }
    }

    func decode(row: Int, block: Int, into output: UnsafeMutablePointer<Int16>, stride: Int) {
        let (column, phase) = block.quotientAndRemainder(dividingBy: coding.blocksPerMCU)
        guard let number = number(row: row, column: column, block: phase) else { return }
        let component = max(phase - coding.lumaBlocks + 1, 0)
        let (plane, slot) = (planes[component], slots[component][number]!)
        gb_transform_block(
            plane.coefficients.start + 64 * slot, plane.nonzero[slot], coding.quantization[component],
            Int32(blocks.values(inRow: row)[block]), output, stride)
    }

    /// A component's size in blocks. Its scans leave out the blocks that only pad an MCU.
    private func size(ofLuma isLuma: Bool) -> (width: Int, height: Int) {
        isLuma
            ? (coding.width.dividedRoundingUp(by: 8), coding.height.dividedRoundingUp(by: 8))
            : (coding.columns, coding.rows)
    }

    /// Where a block of an MCU comes in its component's scans. Nil outside the picture.
    private func number(row: Int, column: Int, block: Int) -> Int? {
        let isLuma = block < coding.lumaBlocks
        let (x, y) =
            isLuma
            ? (column * coding.across + block % coding.across, row * coding.down + block / coding.across)
            : (column, row)
        let (width, height) = size(ofLuma: isLuma)
        return (0..<width).contains(x) && (0..<height).contains(y) ? y * width + x : nil
    }

    private func read(component: Int, chosen: [Int], from source: ByteSource, kernels: Kernels) throws(Doubt)
        -> Plane
    {
        let (width, height) = size(ofLuma: component == 0)
        let nonzero = Scratch<UInt64>(repeating: 0, count: width * height)
        let coefficients = Scratch<Int16>(repeating: 0, count: 64 * chosen.count)
        for scan in coding.scans where scan.band.lowerBound > 0 && scan.parts[0].component == component {
            var slot = 0
            try scan.forEachInterval(in: source, units: width * height) { numbers, reader throws(Doubt) in
                var band = gb_band(
                    data: reader.data, position: UInt64(reader.position), end: UInt64(reader.end),
                    table: scan.parts[0].ac?.raw, first: Int32(scan.band.lowerBound),
                    last: Int32(scan.band.upperBound), low_bit: Int32(scan.lowBit), refines: scan.highBit > 0,
                    empty_blocks: 0)
                var number = numbers.lowerBound
                while true {
                    let stop = min(slot < chosen.count ? chosen[slot] : .max, numbers.upperBound)
                    try Doubt.unless(
                        gb_skip_blocks(&band, nonzero.start + number, stop - number, kernels == .portable))
                    guard stop < numbers.upperBound else { break }
                    try Doubt.unless(
                        gb_read_block(&band, nonzero.start + stop, coefficients.start + 64 * slot))
                    (number, slot) = (stop + 1, slot + 1)
                }
                reader.position = Int(band.position)
            }
        }
        return Plane(chosen: chosen, coefficients: coefficients, nonzero: chosen.map { nonzero.start[$0] })
    }
}
