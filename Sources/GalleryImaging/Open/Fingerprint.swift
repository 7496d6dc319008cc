import GalleryCodecs
import GalleryColor

/// A 64-bit hash that identifies content. It is not cryptographic.
package struct Fingerprint {
    private static let prime: UInt64 = 0x100_0000_01b3
    /// The golden ratio's fraction, whose bits have no pattern.
    private static let multiplier: UInt64 = 0x9e37_79b9_7f4a_7c15

    private var value: UInt64 = 0xcbf2_9ce4_8422_2325

    /// Hashes bytes with FNV-1a, as the file names and page seals of released sites do.
    package init(_ bytes: some Sequence<UInt8>) {
        // This is not specialized for other modules, and a copy costs far less than a generic loop.
        add(Array(bytes))
    }

    /// Hashes a whole file, eight bytes at a time. Published sites store this hash too.
    init(of source: ByteSource) {
        add(" \(source.size)".utf8)
        for piece in source.pieces(of: 0..<source.size) {
            piece.withUnsafeBytes { bytes in
                for offset in stride(from: 0, to: bytes.count - 7, by: 8) {
                    let word = UInt64(
                        littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
                    let product = (value ^ word).multipliedFullWidth(by: Self.multiplier)
                    value = product.high ^ product.low
                }
            }
            add(piece.suffix(piece.count % 8))
        }
    }

    package var text: String { withUnsafeBytes(of: value.bigEndian) { Hex.text($0) } }

    private mutating func add(_ bytes: some Sequence<UInt8>) {
        value = bytes.reduce(value) { ($0 ^ UInt64($1)) &* Self.prime }
    }
}
