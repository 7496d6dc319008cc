/// Walks a GIF's frames and extensions, and gives where each lies. It decodes nothing.
struct GIFBlocks: IteratorProtocol, Sequence {
    static let frame = UInt8(ascii: ",")
    private static let extensionMark = UInt8(ascii: "!")
    /// The size of the signature with the screen descriptor, and the size of a frame's descriptor.
    private static let headerSize: Int = 13
    private static let frameHeaderSize: Int = 10
    private static let windowSize: Int = 1 << 16

    private let source: ByteSource
    /// Where the next block starts. It lies past the end of a file that is cut inside a block.
    private(set) var position: Int
    private var window: [UInt8] = []
    private var windowStart: Int = 0

    init(source: ByteSource) {
        self.source = source
        position = Self.headerSize + Self.paletteSize(flags: source.bytes(at: 10, count: 1).integer(at: 0))
    }

    mutating func next() -> Range<Int>? {
        let start = position
        switch byte(at: start) {
        case Self.frame:
            let flags = Int(byte(at: start + Self.frameHeaderSize - 1))
            // One more byte gives the LZW minimum code size.
            position += Self.frameHeaderSize + Self.paletteSize(flags: flags) + 1
        case Self.extensionMark: position += 2
        default: return nil
        }
        // Sub-blocks follow, each with its length, up to an empty one.
        while case let length = Int(byte(at: position)), length > 0 { position += 1 + length }
        position += 1
        return start..<position
    }

    private static func paletteSize(flags: Int) -> Int { flags < 0x80 ? 0 : 3 << ((flags & 7) + 1) }

    /// The byte at `offset`, or zero past the end. Offsets must never decrease.
    private mutating func byte(at offset: Int) -> UInt8 {
        if offset >= windowStart + window.count {
            window = source.bytes(at: offset, count: Self.windowSize)
            windowStart = offset
        }
        return window.isEmpty ? 0 : window[offset - windowStart]
    }
}
