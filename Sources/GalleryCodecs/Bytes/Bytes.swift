/// Fields of binary headers. Bytes past the end read as zero, so a short header cannot trap.
extension [UInt8] {
    /// The low `size` bytes of a number, highest first.
    package init(bigEndian value: Int, size: Int = 4) {
        self = (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }

    /// The unsigned integer in `size` bytes at `offset`. Eight bytes that overflow an `Int` give `Int.max`.
    package func integer(at offset: Int, size: Int = 1, littleEndian: Bool = false) -> Int {
        var value: UInt64 = 0
        for index in 0..<size {
            let position = offset + (littleEndian ? size - 1 - index : index)
            value = value << 8 | (indices.contains(position) ? UInt64(self[position]) : 0)
        }
        return Int(clamping: value)
    }

    /// Whether the bytes at `offset` spell `text`, each of whose scalars stands for one byte.
    package func has(_ text: String, at offset: Int = 0) -> Bool {
        dropFirst(offset).starts(with: text.unicodeScalars) { UInt32($0) == $1.value }
    }

    /// Whether `text`, which is ASCII, occurs anywhere in the bytes.
    package func mentions(_ text: String) -> Bool {
        let first = text.utf8.first
        return indices.contains { self[$0] == first && has(text, at: $0) }
    }
}

extension Int {
    package func dividedRoundingUp(by divisor: Int) -> Int { (self + divisor - 1) / divisor }
}
