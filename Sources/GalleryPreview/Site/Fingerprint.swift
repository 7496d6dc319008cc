import GalleryColor

/// A 64-bit FNV-1a hash, which tells one content from another. It is no defense against forgery.
struct Fingerprint {
    static let digitCount: Int = 16
    private static let prime: UInt64 = 0x100_0000_01b3

    private var value: UInt64 = 0xcbf2_9ce4_8422_2325

    init(_ bytes: some Sequence<UInt8>) { add(bytes) }

    mutating func add(_ bytes: some Sequence<UInt8>) {
        value = bytes.reduce(value) { ($0 ^ UInt64($1)) &* Self.prime }
    }

    var text: String { withUnsafeBytes(of: value.bigEndian) { Hex.text($0) } }
}
