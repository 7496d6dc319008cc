/// Reads the fields of an HEVC NAL unit, after its two bytes of header. Bits past the end read as zeros.
struct HEVCBits {
    private var bytes: [UInt8] = []
    private var position: Int = 0

    var isOverrun: Bool { position > 8 * bytes.count }

    init(_ unit: ArraySlice<UInt8>) {
        // A 3 after two zeros is an emulation prevention byte, which keeps start codes out of the data.
        var zeros = 0
        for byte in unit.dropFirst(2) {
            if zeros < 2 || byte != 3 { bytes.append(byte) }
            zeros = byte == 0 ? zeros + 1 : 0
        }
    }

    mutating func skip(_ count: Int) { position += count }

    mutating func flag() -> Bool {
        defer { position += 1 }
        return position / 8 < bytes.count && (bytes[position / 8] >> (7 - position % 8)) & 1 == 1
    }

    mutating func number(_ size: Int) -> Int {
        (0..<size).reduce(0) { number, _ in 2 * number + (flag() ? 1 : 0) }
    }

    /// An Exp-Golomb code: as many zeros as the number has bits after its first.
    mutating func count() -> Int {
        var zeros = 0
        while !flag(), zeros < 32 { zeros += 1 }
        return (1 << zeros) - 1 + number(zeros)
    }

    mutating func skipCounts(_ fields: Int) {
        for _ in 0..<fields { _ = count() }
    }

    mutating func signedCount() -> Int {
        let code = count()
        return code.isMultiple(of: 2) ? -code / 2 : (code + 1) / 2
    }
}
