import GalleryCodecs
import GalleryColor

/// A 64-bit hash, which tells one content from another. It is no defense against forgery.
package struct Fingerprint {
    private static let prime: UInt64 = 0x100_0000_01b3
    /// The golden ratio's fraction, whose bits have no pattern.
    private static let multiplier: UInt64 = 0x9e37_79b9_7f4a_7c15

    private var value: UInt64 = 0xcbf2_9ce4_8422_2325

    /// FNV-1a, which the names and seals in released sites have.
    package init(_ bytes: some Sequence<UInt8>) {
        // For callers in other modules this is not specialized, and a copy costs far less than a generic loop.
        add(Array(bytes))
    }

    /// Of a whole file. It takes eight bytes a step, and published sites hold its results too.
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
