import GalleryColor

/// The geometry, tables and scans of a JPEG of the kind that cameras and editors write: Huffman-coded gray
/// or YCbCr, with one block of each chroma component in an MCU.
///
/// It is a class, and its geometry is stored, because the loops over blocks look at it all the time.
final class JPEGCoding {
    private typealias Marker = JPEGSegments.Marker

    struct Scan {
        /// A component that the scan holds, and the tables in force for it.
        struct Part {
            let component: Int
            let dc: HuffmanTable?
            let ac: HuffmanTable?
        }

        let parts: [Part]
        /// The coefficients that it holds, in zigzag order.
        let band: ClosedRange<Int>
        /// The `lowBit` of the previous scan of this band, or 0 for the first.
        let highBit: Int
        let lowBit: Int
        /// The number of MCUs between restart markers, or 0 if there are none.
        let restartInterval: Int
        /// The entropy-coded data, up to the next segment or else to the end of the file.
        let data: Range<Int>
    }

    let width: Int
    let height: Int
    /// Luma blocks in an MCU.
    let across: Int
    let down: Int
    let isColor: Bool
    /// The size of the picture in MCUs.
    let columns: Int
    let rows: Int
    /// For each component, 64 quantization steps in zigzag order.
    let quantization: [Scratch<Int>]
    let scans: [Scan]

    /// The layout of its pixels, once YCbCr has become RGB.
    var layout: SampleLayout { SampleLayout(model: isColor ? .rgb : .gray) }
    var lumaBlocks: Int { across * down }
    var blocksPerMCU: Int { lumaBlocks + (isColor ? 2 : 0) }
    /// The size of an MCU in pixels.
    var mcuWidth: Int { 8 * across }
    var mcuHeight: Int { 8 * down }
    var blocksPerRow: Int { columns * blocksPerMCU }
    /// The most MCUs worth sampling. Past half of them, a full decode by libjpeg is cheaper.
    var mostSamples: Double { Double(rows * columns) / 2 }
    /// The memory to keep a baseline scan, with the bit position and the DC value of each block.
    var walkBytes: Int { scans[0].data.count + 6 * rows * blocksPerRow }
    /// The memory for each block's DC value and nonzero mask, and for the longest scan with room to grow.
    var progressiveWorkingBytes: Int { 11 * rows * blocksPerRow + 2 * (scans.map(\.data.count).max() ?? 0) }
    /// The quantization step of each component's DC values, or 0 where there is no such component.
    var dcSteps: SIMD3<Int32> {
        SIMD3((0..<3).map { $0 < quantization.count ? Int32(quantization[$0].start[0]) : 0 })
    }
    /// The component that each block of an MCU belongs to.
    var blockComponents: [Int] { Array(repeating: 0, count: lumaBlocks) + (isColor ? [1, 2] : []) }

    /// How many samples a component has within the picture, across and down.
    func sampleCount(ofComponent component: Int) -> SIMD2<Int> {
        guard component > 0 else { return SIMD2(width, height) }
        return SIMD2(width.dividedRoundingUp(by: across), height.dividedRoundingUp(by: down))
    }

    /// A component's size in blocks, without those that only pad an MCU, as in its progressive scans.
    func blockCount(ofComponent component: Int) -> SIMD2<Int> {
        (sampleCount(ofComponent: component) &+ 7) / 8
    }

    /// How many blocks of a component's line lie wholly within the picture.
    func uncutBlocks(inLine line: Int, of component: Int) -> Int {
        let whole = sampleCount(ofComponent: component) / 8
        return line < whole.y ? whole.x : 0
    }

    /// A progressive JPEG's scans of a component's coefficients other than the DC value.
    func detailScans(of component: Int) -> [Scan] {
        scans.filter { $0.band.lowerBound > 0 && $0.parts[0].component == component }
    }

    /// The row of MCUs that has a line of a component's blocks, and which block of an MCU starts that line.
    func place(ofLine line: Int, component: Int) -> (row: Int, first: Int) {
        component == 0 ? (line / down, line % down * across) : (line, lumaBlocks + component - 1)
    }

    /// The size of a sample that takes one in every `step` MCUs, clamped to `range`.
    func samples(oneIn step: Double, within range: ClosedRange<Double>) -> Double {
        (Double(rows * columns) / step).clamped(to: range)
    }

    init(source: ByteSource, structure: JPEGStructure) throws(Doubt) {
        let frame = structure.frame
        let components = structure.frame.components
        width = frame.width
        height = frame.height
        isColor = components.count == 3
        (across, down) = isColor ? (components[0].across, components[0].down) : (1, 1)
        try Doubt.unless(
            frame.marker <= Marker.progressiveFrame && (isColor || components.count == 1),
            else: "it is not Huffman-coded gray or YCbCr")
        try Doubt.unless(
            [1, 2, 4].contains(components[0].across) && [1, 2].contains(components[0].down),
            else: "its sampling is unusual")
        try Doubt.unless(
            components.dropFirst().allSatisfy { $0.across == 1 && $0.down == 1 },
            else: "its chroma has several blocks an MCU")
        // Without a JFIF or Adobe marker, the component IDs R, G and B would mean RGB.
        try Doubt.unless(
            components.map(\.id) != "RGB".utf8.map(Int.init)
                && Set(components.map(\.id)).count == components.count, else: "its components may be RGB")

        columns = width.dividedRoundingUp(by: 8 * across)
        rows = height.dividedRoundingUp(by: 8 * down)

        var tables = Tables()
        var scans: [Scan] = []
        for (index, segment) in structure.coding.enumerated() {
            switch segment.marker {
            case Marker.scan:
                let next =
                    structure.coding.dropFirst(index + 1).first?.start ?? structure.endMarker ?? source.size
                scans.append(
                    try tables.scan(
                        source.bytes(in: segment.body), of: frame, data: segment.body.upperBound..<next))
            case Marker.quantizationTables:
                try Doubt.unless(scans.isEmpty, else: "its quantization changes between scans")
                try tables.addQuantization(source.bytes(in: segment.body))
            case Marker.huffmanTables:
                try tables.addHuffman(source.bytes(in: segment.body))
            case Marker.restartInterval:
                try Doubt.unless(segment.body.count == 2, else: "its restart interval is malformed")
                tables.restartInterval = source.bytes(in: segment.body).integer(at: 0, size: 2)
            case Marker.adobe:
                let body = source.bytes(in: segment.body.prefix(12))
                try Doubt.unless(
                    !isColor || !body.has("Adobe") || body.integer(at: 11) == 1,
                    else: "Adobe's marker says that it is not YCbCr")
            default:
                // Only application segments and comments are safe to ignore.
                try Doubt.unless(
                    segment.marker >> 4 == 0xe || segment.marker == 0xfe, else: "a marker is unknown")
            }
        }
        self.scans = scans
        quantization = components.compactMap {
            tables.quantization[$0.quantizationTable].map(Scratch.init(copying:))
        }
        try Doubt.unless(
            !scans.isEmpty && quantization.count == components.count, else: "a scan or a table is missing")
    }
}

/// The tables in force at some point in the file.
private struct Tables {
    var quantization: [Int: [Int]] = [:]
    /// Keyed by class << 4 | number, as the file gives them.
    var huffman: [UInt8: HuffmanTable] = [:]
    var restartInterval: Int = 0

    mutating func addQuantization(_ body: [UInt8]) throws(Doubt) {
        var offset = 0
        while offset < body.count {
            let size = Int(body[offset] >> 4) + 1
            let number = Int(body[offset] & 15)
            try Doubt.unless(
                size <= 2 && number < 4 && offset + 1 + 64 * size <= body.count,
                else: "a quantization table is malformed")
            quantization[number] = (0..<64).map { body.integer(at: offset + 1 + $0 * size, size: size) }
            offset += 1 + 64 * size
        }
    }

    mutating func addHuffman(_ body: [UInt8]) throws(Doubt) {
        var rest = body[...]
        while let name = rest.popFirst() {
            let size = 16 + rest.prefix(16).reduce(0) { $0 + Int($1) }
            try Doubt.unless(name & ~0x13 == 0 && size <= rest.count, else: "a Huffman table is malformed")
            huffman[name] = try HuffmanTable(definition: Array(rest.prefix(size)), isDC: name < 0x10)
            rest = rest.dropFirst(size)
        }
    }

    func scan(_ body: [UInt8], of frame: JPEGFrame, data: Range<Int>) throws(Doubt) -> JPEGCoding.Scan {
        let count = body.integer(at: 0)
        try Doubt.unless(count > 0 && body.count == 4 + 2 * count, else: "a scan header is malformed")
        let parts: [JPEGCoding.Scan.Part] = stride(from: 1, to: 1 + 2 * count, by: 2).compactMap { offset in
            frame.components.firstIndex { $0.id == body[offset] }.map {
                .init(
                    component: $0, dc: huffman[body[offset + 1] >> 4],
                    ac: huffman[0x10 | body[offset + 1] & 15])
            }
        }
        try Doubt.unless(
            parts.count == count && zip(parts, parts.dropFirst()).allSatisfy { $0.component < $1.component },
            else: "a scan names its components oddly")
        // A sequential scan holds everything, whatever its header says.
        let fields = frame.isProgressive ? body.suffix(3).map(Int.init) : [0, 63, 0]
        try Doubt.unless(fields[0] <= fields[1] && fields[1] < 64, else: "a band is invalid")
        return JPEGCoding.Scan(
            parts: parts, band: fields[0]...fields[1], highBit: fields[2] >> 4, lowBit: fields[2] & 15,
            restartInterval: restartInterval, data: data)
    }
}
