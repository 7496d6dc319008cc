internal import CGalleryShims

/// The full coefficients of chosen MCUs of a progressive JPEG.
///
/// Reading them takes a walk through every AC scan, but it keeps only a 64-bit mask for each other block.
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

        /// The index in `chosen` of a block's number.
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

    /// The number of an MCU's block in its component's scans. Nil outside the picture.
    private func number(row: Int, column: Int, block: Int) -> Int? {
        let isLuma = block < coding.lumaBlocks
        let (x, y) =
            isLuma
            ? (column * coding.across + block % coding.across, row * coding.down + block / coding.across)
            : (column, row)
        let size = coding.blockCount(ofComponent: isLuma ? 0 : 1)
        return (0..<size.x).contains(x) && (0..<size.y).contains(y) ? y * size.x + x : nil
    }

    /// An MCU needs its own luma blocks, and the chroma of its four neighbors too.
    private func chosenBlocks(ofLuma isLuma: Bool, at places: [Place]) -> [Int] {
        let needs: [(down: Int, right: Int, block: Int)] =
            isLuma
            ? (0..<coding.lumaBlocks).map { (0, 0, $0) }
            : [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map { ($0, $1, coding.lumaBlocks) }
        let size = coding.blockCount(ofComponent: isLuma ? 0 : 1)
        var isChosen = [Bool](repeating: false, count: size.x * size.y)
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
        let size = coding.blockCount(ofComponent: component)
        let nonzero = Scratch<UInt64>(capacity: size.x * size.y)
        let coefficients = Scratch<Int16>(capacity: 64 * chosen.count)
        for scan in coding.detailScans(of: component) {
            var reader = try BandReader(scan, of: coding, in: source, kernels: kernels)
            var next = 0
            for (slot, number) in chosen.enumerated() {
                try reader.read(number - next, nonzero: nonzero.start + next)
                let block = gb_coefficients(start: coefficients.start + 64 * slot, stride: 1, wanted: 64)
                try reader.read(1, nonzero: nonzero.start + number, into: block)
                next = number + 1
            }
            try reader.read(nonzero.capacity - next, nonzero: nonzero.start + next)
        }
        return Plane(chosen: chosen, coefficients: coefficients, nonzero: chosen.map { nonzero.start[$0] })
    }
}
