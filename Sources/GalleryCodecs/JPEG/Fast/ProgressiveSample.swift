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

        /// Where a block comes among the chosen ones.
        func slot(of number: Int) -> Int {
            var low = 0
            var count = chosen.count
            while count > 1 {
                low += chosen[low + count / 2] <= number ? count / 2 : 0
                count -= count / 2
            }
            precondition(chosen[low] == number)
            return low
        }
    }

    private let coding: JPEGCoding
    private let blocks: ProgressiveBlocks
    private var planes: [Plane] = []

    init(
        of places: [Place], source: ByteSource, coding: JPEGCoding, blocks: ProgressiveBlocks,
        kernels: Kernels = .fastest
    ) throws(Doubt) {
        self.coding = coding
        self.blocks = blocks
        for component in coding.quantization.indices {
            let chosen = chosenBlocks(ofLuma: component == 0, at: places)
            planes.append(try read(component: component, chosen: chosen, from: source, kernels: kernels))
        }
    }

    func decode(row: Int, block: Int, into output: UnsafeMutablePointer<Int16>, stride: Int) {
        let (column, phase) = block.quotientAndRemainder(dividingBy: coding.blocksPerMCU)
        guard let number = number(row: row, column: column, block: phase) else { return }
        let component = max(phase - coding.lumaBlocks + 1, 0)
        let plane = planes[component]
        let slot = planes[component].slot(of: number)
        gb_transform_block(
            plane.coefficients.start + 64 * slot, plane.nonzero[slot], coding.quantization[component].start,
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

    /// An MCU needs its own luma blocks, and the chroma of its four neighbors too.
    private func chosenBlocks(ofLuma isLuma: Bool, at places: [Place]) -> [Int] {
        let needs: [(down: Int, right: Int, block: Int)] =
            isLuma
            ? (0..<coding.lumaBlocks).map { (0, 0, $0) }
            : [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map { ($0, $1, coding.lumaBlocks) }
        let (width, height) = size(ofLuma: isLuma)
        var isChosen = [Bool](repeating: false, count: width * height)
        for (row, column) in places {
            for (down, right, block) in needs {
                if let number = number(row: row + down, column: column + right, block: block) {
                    isChosen[number] = true
                }
            }
        }
        return isChosen.indices.filter { isChosen[$0] }
    }

    private func read(component: Int, chosen: [Int], from source: ByteSource, kernels: Kernels) throws(Doubt)
        -> Plane
    {
        let (width, height) = size(ofLuma: component == 0)
        let nonzero = Scratch<UInt64>(capacity: width * height)
        let coefficients = Scratch<Int16>(capacity: 64 * chosen.count)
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
                        gb_skip_blocks(&band, nonzero.start + number, stop - number, kernels == .portable),
                        else: "a detail scan is damaged")
                    guard stop < numbers.upperBound else { break }
                    try Doubt.unless(
                        gb_read_block(&band, nonzero.start + stop, coefficients.start + 64 * slot),
                        else: "a detail scan is damaged")
                    number = stop + 1
                    slot = slot + 1
                }
                reader.position = Int(band.position)
            }
        }
        return Plane(chosen: chosen, coefficients: coefficients, nonzero: chosen.map { nonzero.start[$0] })
    }
}
