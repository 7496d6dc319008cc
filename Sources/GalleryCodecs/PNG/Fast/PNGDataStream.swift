internal import CGalleryShims

/// The inflated contents of a PNG's run of IDAT chunks, with every checksum verified.
struct PNGDataStream {
    private static let pieceBytes: Int = 1 << 17

    private let source: ByteSource
    private let usesISAL: Bool
    private let inflater: Inflater
    private let piece: Scratch<UInt8>
    private var buffers = gb_inflate_buffers()
    private var hasEnded: Bool = false

    /// The unread part of the current chunk's body, or nil after the last chunk.
    private var rest: Range<Int>?
    private var checksum: UInt32 = 0

    init(source: ByteSource, first: PNGStructure.Chunk, usesISAL: Bool) throws(Doubt) {
        guard let inflater = Inflater(usesISAL: usesISAL) else {
            throw Doubt("there is no memory to inflate with")
        }
        self.source = source
        self.usesISAL = usesISAL
        self.inflater = inflater
        // Clearing a whole piece would take much of a small file's time.
        piece = Scratch(capacity: min(source.size, Self.pieceBytes))
        enter(first.body)
    }

    /// Fills `output` with exactly `count` bytes.
    mutating func read(_ count: Int, into output: UnsafeMutablePointer<UInt8>) throws(Doubt) {
        buffers.output = output
        buffers.output_size = count
        while buffers.output_size > 0 { try inflate() }
    }

    /// Checks that the stream ends here, and its chunks with it.
    mutating func finish() throws(Doubt) {
        let spare = Scratch<UInt8>(capacity: 1)
        buffers.output = spare.start
        buffers.output_size = 1
        while !hasEnded {
            try inflate()
            try Doubt.unless(
                buffers.output_size == spare.capacity, else: "there is more data than the picture holds")
        }
        while rest != nil { try refill() }
    }

    private mutating func inflate() throws(Doubt) {
        try Doubt.unless(!hasEnded, else: "the data ends early")
        if buffers.input_size == 0, rest != nil { try refill() }
        let before = (buffers.input_size, buffers.output_size)
        let status = inflater.inflate(&buffers)
        hasEnded = status == GB_INFLATE_END
        try Doubt.unless(
            hasEnded || (status == GB_INFLATE_MORE && before != (buffers.input_size, buffers.output_size)),
            else: "the compressed data is damaged")
    }

    private mutating func enter(_ body: Range<Int>) {
        rest = body
        checksum = gb_crc32(usesISAL, 0, Array("IDAT".utf8), 4)
    }

    /// Gathers many chunks into one piece, because ISA-L slows down near the end of its input.
    private mutating func refill() throws(Doubt) {
        // A chunk's checksum and the next one's header are read along with its body.
        let trailerBytes = 12
        let room = piece.capacity - trailerBytes
        var filled = 0
        while let body = rest, filled < room {
            let count = min(body.count, room - filled)
            let start = piece.start + filled
            let got = source.read(at: body.lowerBound, count: count + trailerBytes, into: start)
            try Doubt.unless(got == count + trailerBytes, else: "the file is cut short")
            checksum = gb_crc32(usesISAL, checksum, start, count)
            filled = filled + count
            rest = body.dropFirst(count)
            guard count == body.count else { break }
            let trailer = Array(UnsafeBufferPointer(start: start + count, count: trailerBytes))
            try Doubt.unless(trailer.integer(at: 0, size: 4) == checksum, else: "a chunk fails its checksum")
            let next = body.upperBound + trailerBytes
            if trailer.has("IDAT", at: 8) {
                enter(next..<next + trailer.integer(at: 4, size: 4))
            } else {
                rest = nil
            }
        }
        buffers.input = UnsafePointer(piece.start)
        buffers.input_size = filled
    }
}
