internal import CGalleryShims

/// A JPEG Huffman table.
final class HuffmanTable {
    /// Invariant: valid for the life of this object.
    let raw = UnsafeMutablePointer<gb_huffman>.allocate(capacity: 1)

    /// A table for reading a baseline scan's AC symbols two at a time. Only thumbnails need it.
    private(set) lazy var pairs: Scratch<gb_symbol_pair> = {
        let pairs = Scratch<gb_symbol_pair>(unclearedCapacity: 1 << GB_HUFFMAN_QUICK_BITS)
        gb_pair_symbols(raw, pairs.start)
        return pairs
    }()

    /// `definition` is 16 counts and then the symbols.
    init(definition: [UInt8], isDC: Bool) throws(Doubt) {
        try Doubt.unless(
            gb_huffman_build(raw, definition, definition.count, isDC), else: "a Huffman table is malformed")
    }

    deinit { raw.deallocate() }

    /// Estimates this symbol's share of a scan's symbols, since an encoder gives common ones short codes.
    func share(of symbol: UInt8) -> Double {
        withUnsafeBytes(of: &raw.pointee.quick) { bytes in
            let entries = bytes.bindMemory(to: UInt16.self)
            return Double(entries.count { $0 != 0 && UInt8(truncatingIfNeeded: $0) == symbol })
                / Double(entries.count)
        }
    }
}
