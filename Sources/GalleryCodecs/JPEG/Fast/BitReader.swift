internal import CGalleryShims

/// Reads Huffman codes from a JPEG's entropy-coded data, whose byte stuffing has been removed.
///
/// Invariant: 8 bytes are readable at the byte that holds bit `end`. No read starts past it, so a position
/// that overruns gives wrong values but touches no other memory.
struct BitReader {
    let data: UnsafePointer<UInt8>
    let end: Int
    var position: Int
    /// Whether some bits matched no code in their table.
    private(set) var metInvalidCode: Bool = false

    init(data: UnsafePointer<UInt8>, end: Int, position: Int) {
        self.data = data
        self.end = end
        self.position = position
    }

    /// The next 57 bits or more, left-aligned.
    var bits: UInt64 { gb_peek_bits(data, UInt64(truncatingIfNeeded: min(position, end))) }

    /// The next `count` bits, at most 56, left-aligned and followed by others.
    mutating func take(_ count: Int) -> UInt64 {
        defer { position += count }
        return bits
    }

    /// The next symbol: a run of zeros and then a value, which is 0 only if the symbol has no value bits.
    @inline(__always)
    mutating func symbol(_ table: UnsafePointer<gb_huffman>) -> (run: Int, value: Int) {
        var head = bits
        return symbol(table, head: &head)
    }

    /// Reads one of several consecutive symbols. `head` starts as `bits`, and carries what is left of one
    /// load to the next symbol, which then need not wait for its own.
    @inline(__always)
    mutating func symbol(_ table: UnsafePointer<gb_huffman>, head: inout UInt64) -> (run: Int, value: Int) {
        let bits = bits
        let symbol = gb_huffman_symbol(table, head, bits)
        head = bits &<< symbol.length
        if symbol.length == 0 { metInvalidCode = true }
        position &+= Int(symbol.length)
        return (Int(symbol.run), Int(symbol.value))
    }
}
