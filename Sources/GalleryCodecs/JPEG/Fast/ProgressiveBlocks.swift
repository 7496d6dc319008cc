internal import CGalleryShims

/// The DC values of a progressive JPEG, which has them in separate scans from the AC coefficients.
struct ProgressiveBlocks {
    private let coding: JPEGCoding
    private let source: ByteSource
    /// In the order of a baseline scan: MCU by MCU.
    private let values: Scratch<Int16>
    /// Levels for each unit of a DC value: its quantization step over 8, as DC counts in eighths of a level.
    private let levelsAStep: SIMD3<Double>

    init(source: ByteSource, coding: JPEGCoding) throws(Doubt) {
        try Self.checkProgression(of: coding)
        // A block takes at least a bit, so a tiny file cannot claim much memory.
        try Doubt.unless(
            coding.rows * coding.blocksPerRow <= 8 * source.size, else: "it has more blocks than bits")
        self.source = source
        self.coding = coding
        levelsAStep = SIMD3<Double>(coding.dcSteps) / 8
        values = Scratch(capacity: coding.rows * coding.blocksPerRow)
        for scan in coding.scans where scan.band.lowerBound == 0 { try read(scan) }
    }

    /// The DC values of a row of MCUs, block by block.
    func values(inRow row: Int) -> UnsafeBufferPointer<Int16> {
        precondition((0..<coding.rows).contains(row))
        return UnsafeBufferPointer(
            start: values.start + row * coding.blocksPerRow, count: coding.blocksPerRow)
    }

    /// The mean of the block at a pixel, in YCbCr levels centered on zero. The edge repeats outward.
    func mean(x: Int, y: Int) -> SIMD3<Double> {
        let x = min(max(x, 0), coding.width - 1)
        let y = min(max(y, 0), coding.height - 1)
        // An MCU is 1, 2 or 4 blocks a side, so shifts and masks can replace division.
        let row = (y / 8) &>> coding.down.trailingZeroBitCount
        let column = (x / 8) &>> coding.across.trailingZeroBitCount
        let mcu = values.start + (row * coding.columns + column) * coding.blocksPerMCU
        let luma = mcu[((y / 8) & (coding.down - 1)) * coding.across + ((x / 8) & (coding.across - 1))]
        let chroma = coding.isColor ? (mcu[coding.lumaBlocks], mcu[coding.lumaBlocks + 1]) : (0, 0)
        return SIMD3(Double(luma), Double(chroma.0), Double(chroma.1)) * levelsAStep
    }

    /// Requires that the scans bring every bit of every coefficient, once and in order.
    private static func checkProgression(of coding: JPEGCoding) throws(Doubt) {
        var reached: [[Int?]] = coding.quantization.map { _ in Array(repeating: nil, count: 64) }
        for scan in coding.scans {
            let isDC = scan.band.lowerBound == 0
            try Doubt.unless(
                isDC ? scan.band.upperBound == 0 : scan.parts.count == 1, else: "a scan mixes what it may not"
            )
            try Doubt.unless(
                scan.lowBit <= 11 && (scan.highBit == 0 || scan.lowBit == scan.highBit - 1),
                else: "a scan's bit positions are invalid")
            for part in scan.parts {
                try Doubt.unless(
                    isDC || (reached[part.component][0] != nil && part.ac != nil),
                    else: "detail comes before its DC scan or its table")
                for index in scan.band {
                    try Doubt.unless(
                        reached[part.component][index] == (scan.highBit == 0 ? nil : scan.highBit),
                        else: "the scans skip or repeat a bit")
                    reached[part.component][index] = scan.lowBit
                }
            }
        }
        try Doubt.unless(reached.joined().allSatisfy { $0 == 0 }, else: "a scan is missing")
    }

    /// One block of a line of the scan.
    private struct Slot {
        /// The index of the block's DC value, counted from the line's first.
        let offset: Int32
        let component: Int32
        let table: UnsafeMutablePointer<gb_huffman>?
    }

    /// The order in which a scan visits blocks. Luma on its own comes in lines of blocks, which leave out
    /// those that only pad an MCU. Anything else comes in lines of MCUs.
    private func order(of scan: JPEGCoding.Scan) -> (slots: [Slot], unit: Int, lineStarts: [Int]) {
        let size = coding.blocksPerMCU
        let across = coding.across
        let down = coding.down
        func slot(_ offset: Int, _ part: JPEGCoding.Scan.Part) -> Slot {
            Slot(offset: Int32(offset), component: Int32(part.component), table: part.dc?.raw)
        }
        if scan.parts.count == 1, scan.parts[0].component == 0 {
            let slots = (0..<coding.width.dividedRoundingUp(by: 8)).map {
                slot($0 / across * size + $0 % across, scan.parts[0])
            }
            let lines = (0..<coding.height.dividedRoundingUp(by: 8)).map {
                $0 / down * coding.blocksPerRow + $0 % down * across
            }
            return (slots, 1, lines)
        }
        let components = coding.blockComponents
        let slots = (0..<coding.blocksPerRow).compactMap { block in
            scan.parts.first { $0.component == components[block % size] }.map { slot(block, $0) }
        }
        return (slots, slots.count / coding.columns, (0..<coding.rows).map { $0 * coding.blocksPerRow })
    }

    private func read(_ scan: JPEGCoding.Scan) throws(Doubt) {
        try Doubt.unless(
            scan.highBit > 0 || scan.parts.allSatisfy { $0.dc != nil }, else: "a Huffman table is missing")
        let predictors = Scratch<Int>(capacity: 3)
        let (slots, unit, lineStarts) = order(of: scan)
        let held = try HeldScan(scan, in: source, units: slots.count / unit * lineStarts.count)
        for interval in held.intervals {
            let units = held.units(of: interval)
            var reader = held.reader(atStartOf: interval)
            predictors.start.initialize(repeating: 0, count: 3)
            var done = units.lowerBound * unit
            let stop = units.upperBound * unit
            while done < stop {
                let line = values.start + lineStarts[done / slots.count]
                let run = slots[(done % slots.count)...].prefix(stop - done)
                if scan.highBit > 0 {
                    run.withUnsafeBufferPointer {
                        Self.refine($0, in: line, bit: scan.lowBit, reader: &reader)
                    }
                } else {
                    try Doubt.unless(
                        run.withUnsafeBufferPointer {
                            Self.decode(
                                $0, in: line, bit: scan.lowBit, predictors: predictors.start, reader: &reader)
                        }, else: "a DC value is out of range")
                }
                done += run.count
            }
            try Doubt.unless(!reader.metInvalidCode, else: "a DC value is invalid")
            try held.checkEnd(of: interval, at: reader.position)
        }
        withExtendedLifetime(held) {}
    }

    /// Returns false for a value outside ±2048, which no 8-bit picture has.
    @inline(never)
    private static func decode(
        _ slots: UnsafeBufferPointer<Slot>, in line: UnsafeMutablePointer<Int16>, bit: Int,
        predictors: UnsafeMutablePointer<Int>, reader shared: inout BitReader
    ) -> Bool {
        var reader = shared
        var head = shared.bits
        var spread = 0
        for slot in slots {
            let value =
                predictors[Int(slot.component)] &+ reader.symbol(slot.table!, head: &head).value
                &* (1 &<< bit)
            predictors[Int(slot.component)] = value
            line[Int(slot.offset)] = Int16(truncatingIfNeeded: value)
            spread |= value &+ 2048
        }
        shared = reader
        return spread & ~4095 == 0
    }

    @inline(never)
    private static func refine(
        _ slots: UnsafeBufferPointer<Slot>, in line: UnsafeMutablePointer<Int16>, bit: Int,
        reader: inout BitReader
    ) {
        let weight = Int16(1) << bit
        for first in stride(from: 0, to: slots.count, by: 56) {
            let count = min(slots.count - first, 56)
            var bits = Int(truncatingIfNeeded: reader.take(count))
            for index in first..<first + count {
                line[Int(slots[index].offset)] |= weight & Int16(truncatingIfNeeded: bits &>> 63)
                bits &<<= 1
            }
        }
    }
}
