internal import CGalleryShims
import GalleryColor

/// Where things are in a PNG file, and what its header says.
struct PNGStructure {
    struct Chunk {
        let type: String
        let body: Range<Int>

        var start: Int { body.lowerBound - 8 }
        /// Where the next chunk starts, after this one's checksum.
        var end: Int { body.upperBound + 4 }

        init?(at offset: Int, in source: ByteSource) {
            let head = source.bytes(at: offset, count: 8)
            guard head.count == 8 else { return nil }
            type = String(decoding: head[4...], as: UTF8.self)
            body = offset + 8..<offset + 8 + head.integer(at: 0, size: 4)
        }

        /// The body, or nil if it fails its checksum.
        func contents(in source: ByteSource) -> [UInt8]? {
            let bytes = source.bytes(in: body.lowerBound - 4..<end)
            guard bytes.count == body.count + 8,
                gb_crc32(false, 0, bytes, bytes.count - 4) == bytes.integer(at: bytes.count - 4, size: 4)
            else { return nil }
            return Array(bytes[4..<bytes.count - 4])
        }
    }

    static let signature: String = "\u{89}PNG\r\n\u{1a}\n"
    private static let known: Set<String> = [
        "PLTE", "tRNS", "cICP", "iCCP", "sRGB", "gAMA", "cHRM", "cLLI", "mDCV", "acTL", "fcTL",
    ]
    private static let metadataTypes: Set<String> = ["eXIf", "tEXt", "zTXt", "iTXt"]

    private(set) var header: ImageHeader
    /// The 13 bytes of IHDR.
    let fields: [UInt8]
    /// The first of each known chunk that stands before the image data.
    let chunks: [String: Chunk]
    let firstData: Chunk
    /// Whether it is Xcode's variant of PNG: bare deflate data of premultiplied BGRA, after a CgBI chunk.
    let isFromXcode: Bool
    /// The control chunk of an animation's first frame, if the image data is not that frame.
    private(set) var separateFrame: Chunk?

    /// How much of its animation the file holds, if it has one.
    private(set) var animation: Extent?

    /// Whether the samples are indices into a palette.
    var isIndexed: Bool { fields[9] == 3 }

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        guard source.size >= 33 else { throw .cutShort("PNG") }
        guard source.bytes(at: 0, count: 8).has(Self.signature) else {
            throw .damaged("PNG", "its signature is altered, as a transfer in text mode does")
        }
        let mark = Chunk(at: 8, in: source).flatMap { $0.type == "CgBI" ? $0 : nil }
        isFromXcode = mark != nil
        guard let first = Chunk(at: mark?.end ?? 8, in: source) else { throw .cutShort("PNG") }
        guard first.type == "IHDR", first.body.count == 13, let fields = first.contents(in: source) else {
            throw .damaged("PNG", "its header is malformed or fails its checksum")
        }
        self.fields = fields
        header = ImageHeader(width: fields.integer(at: 0, size: 4), height: fields.integer(at: 4, size: 4))
        try limits.check(width: header.width, height: header.height)

        var position = first.end
        var data: Chunk?
        var chunks: [String: Chunk] = [:]
        var hidesDefaultImage: Bool { chunks["acTL"] != nil && chunks["fcTL"] == nil }
        var orientation: Orientation?
        var frames = 0
        var lastType = ""
        while let chunk = Chunk(at: position, in: source), chunk.type != "IEND" {
            position = chunk.end
            guard chunk.type.utf8.allSatisfy({ (0x61...0x7a).contains($0 | 0x20) }) else {
                if data == nil { throw .damaged("PNG", "a chunk has no valid name") }
                break
            }
            if Self.metadataTypes.contains(chunk.type), chunk.body.upperBound > source.size {
                throw .cutShort("PNG")
            }
            lastType = chunk.type
            if chunk.type == "fcTL" { frames += 1 }
            if chunk.type == "IDAT" {
                data = data ?? chunk
            } else if chunk.type == "eXIf" {
                // Some writers put Exif after the image data.
                orientation = orientation ?? TIFFDirectory(source: source, range: chunk.body).orientation
            } else if data == nil, Self.known.contains(chunk.type), chunks[chunk.type] == nil {
                chunks[chunk.type] = chunk
            } else if data == nil, chunk.type.first?.isUppercase == true {
                throw .damaged("PNG", "its \(chunk.type) chunk is repeated, or is needed but unknown")
            } else if chunk.type == "fcTL", hidesDefaultImage {
                separateFrame = separateFrame ?? chunk
            }
        }
        guard let data else {
            throw position + 8 > source.size ? .cutShort("PNG") : .damaged("PNG", "it holds no image data")
        }
        firstData = data
        self.chunks = chunks
        if hidesDefaultImage, separateFrame == nil, position + 8 > source.size { throw .cutShort("PNG") }
        let promisedFrames = chunks["acTL"]?.contents(in: source)?.integer(at: 0, size: 4) ?? 0
        if promisedFrames > 1 {
            let hasEnd = Chunk(at: position, in: source)?.type == "IEND"
            // Zeros in place of the next chunk's name are what an interrupted download leaves.
            let isUnwritten = source.bytes(at: source.size - 8, count: 8) == Array(repeating: 0, count: 8)
            let hasAllFrames = frames >= promisedFrames && lastType != "fcTL" && position <= source.size
            animation = hasEnd || (hasAllFrames && !isUnwritten) ? .whole : .cut
        }
        header.orientation = orientation ?? .upright
        var colorChunks = PNGColorChunks(chunks: chunks, source: source)
        header.color = try colorChunks.color()
        header.warnings = colorChunks.warnings
    }
}
