internal import CGalleryShims

/// A JPEG Huffman table.
final class HuffmanTable {
    /// Invariant: valid for the life of this object.
    let raw = UnsafeMutablePointer<gb_huffman>.allocate(capacity: 1)

    /// `definition` is 16 counts and then the symbols.
    init(definition: [UInt8], isDC: Bool) throws(Doubt) {
        try Doubt.unless(
            gb_huffman_build(raw, definition, definition.count, isDC), else: "a Huffman table is malformed")
    }

    deinit { raw.deallocate() }

    /// About what share of a scan's symbols are this one, since an encoder gives common symbols short codes.
    func share(of symbol: UInt8) -> Double {
        withUnsafeBytes(of: &raw.pointee.quick) { bytes in
            let entries = bytes.bindMemory(to: UInt16.self)
            return Double(entries.count { $0 != 0 && UInt8(truncatingIfNeeded: $0) == symbol })
                / Double(entries.count)
        }
    }
}
