/// The start of a lossy WebP's frame header, as RFC 6386 lays it out.
struct VP8Header {
    /// The frame tag, the start code and the size come before the arithmetic-coded fields.
    private static let plainBytes: Int = 10
    private static let segmentCount: Int = 4

    /// The strongest loop filter in the frame, from 0 to 63. Nil if it is adjusted block by block.
    private(set) var filterLevel: Int?

    /// Reads the body of a VP8 chunk.
    init(source: ByteSource, chunk: Range<Int>) {
        var bits = EvenBits(source.bytes(in: chunk.dropFirst(Self.plainBytes).prefix(64)))
        _ = bits.number(2)  // The color space, and whether to clamp.
        var segmentLevels: [Int] = []
        var areAbsolute = false
        if bits.flag() {
            let hasMap = bits.flag()
            if bits.flag() {
                areAbsolute = bits.flag()
                for _ in 0..<Self.segmentCount { _ = bits.optionalSigned(7) }  // The quantizers.
                segmentLevels = (0..<Self.segmentCount).map { _ in bits.optionalSigned(6) }
            }
            for _ in 1..<Self.segmentCount where hasMap && bits.flag() { _ = bits.number(8) }
        }
        _ = bits.flag()  // The kind of filter.
        let level = bits.number(6)
        _ = bits.number(3)  // Its sharpness.
        guard !bits.flag() else { return }
        filterLevel = segmentLevels.map { areAbsolute ? $0 : level + $0 }.max() ?? level
    }
}

/// VP8's arithmetic decoder, for fields in which both values of a bit are equally likely.
private struct EvenBits {
    private let bytes: [UInt8]
    private var position: Int = 16
    private var range: Int = 255
    /// Sixteen bits of the code, of which the top eight compare with `range`.
    private var value: Int

    init(_ bytes: [UInt8]) {
        self.bytes = bytes
        value = bytes.integer(at: 0, size: 2)
    }

    mutating func flag() -> Bool {
        let split = 1 + (range - 1) / 2
        let isSet = value >= split << 8
        if isSet { value -= split << 8 }
        range = isSet ? range - split : split
        while range < 128 {
            let next = (bytes.integer(at: position / 8) >> (7 - position % 8)) & 1
            value = ((value << 1) | next) & 0x1_ffff
            range <<= 1
            position += 1
        }
        return isSet
    }

    mutating func number(_ size: Int) -> Int {
        (0..<size).reduce(0) { number, _ in 2 * number + (flag() ? 1 : 0) }
    }

    /// Reads a flag, and if it is set a magnitude and a sign.
    mutating func optionalSigned(_ size: Int) -> Int {
        guard flag() else { return 0 }
        let magnitude = number(size)
        return flag() ? -magnitude : magnitude
    }
}
