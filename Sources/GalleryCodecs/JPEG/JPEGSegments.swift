#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// Walks a JPEG's marker segments up to the end marker. As libjpeg does, it skips whatever lies between them:
/// entropy-coded data, restart markers and stray bytes.
struct JPEGSegments: IteratorProtocol, Sequence {
    struct Segment {
        let marker: UInt8
        /// What follows the length field.
        let body: Range<Int>

        var start: Int { body.lowerBound - 4 }
    }

    enum Marker {
        static let progressiveFrame: UInt8 = 0xc2
        static let huffmanTables: UInt8 = 0xc4
        static let arithmeticProgressiveFrame: UInt8 = 0xca
        static let endOfImage: UInt8 = 0xd9
        static let scan: UInt8 = 0xda
        static let quantizationTables: UInt8 = 0xdb
        static let restartInterval: UInt8 = 0xdd
        static let exif: UInt8 = 0xe1
        static let profile: UInt8 = 0xe2
        static let adobe: UInt8 = 0xee
        static let losslessFrame: UInt8 = 0xf7

        static func isFrame(_ marker: UInt8) -> Bool {
            marker >> 4 == 0xc && ![huffmanTables, 0xc8, 0xcc].contains(marker) || marker == losslessFrame
        }
    }

    private static let searchSize: Int = 1 << 16

    private let source: ByteSource
    private let buffer = Scratch<UInt8>()
    private var position: Int

    /// Where the end marker is, once the walk has met it.
    private(set) var endMarker: Int?
    /// The start of the segment that the file's end cuts off, if there is one.
    private(set) var cutSegment: Int?

    init(source: ByteSource, at start: Int = 0) {
        self.source = source
        // The walk begins after the two bytes of the start marker.
        position = start + 2
    }

    mutating func next() -> Segment? {
        guard let start = findMarker() else { return nil }
        let head = source.bytes(at: start, count: 4)
        let marker = UInt8(head.integer(at: 1))
        position = start + 2 + Swift.max(head.integer(at: 2, size: 2), 2)
        if marker == Marker.endOfImage {
            endMarker = start
        } else if position > source.size {
            cutSegment = start
        } else {
            return Segment(marker: marker, body: start + 4..<position)
        }
        position = source.size
        return nil
    }

    private func startsSegment(_ code: UInt8) -> Bool {
        code > 1 && code != 0xff && !(0xd0...0xd8).contains(code)
    }

    private func findMarker() -> Int? {
        let head = source.bytes(at: position, count: 2)
        if head.count == 2, head[0] == 0xff, startsSegment(head[1]) { return position }
        let bytes = buffer.reserve(Self.searchSize)
        var offset = position
        var size = 256
        while true {
            let count = source.read(at: offset, count: size, into: bytes)
            guard count >= 2 else { return nil }
            var index = 0
            // The last byte is left for the next round, so that a hit always has a byte after it.
            while let hit = memchr(bytes + index, 0xff, count - 1 - index) {
                index = hit - UnsafeMutableRawPointer(bytes) + 1
                if startsSegment(bytes[index]) { return offset + index - 1 }
            }
            offset = offset + count - 1
            size = Swift.min(size * 16, Self.searchSize)
        }
    }
}
