internal import CGalleryShims
import GalleryColor

/// The picture that a PNG shows first, as a plain PNG file for libpng.
///
/// libpng knows no animations, and drops a transparency chunk that comes before the palette, which browsers
/// honor. So it gets only the chunks that define the pixels, in the order that it wants.
struct PNGFrame {
    private typealias Chunk = PNGStructure.Chunk

    private static let controlSize: Int = 26
    private static let zlibHeader: [UInt8] = [0x78, 0x9c]
    /// An animation's data chunks start with their number in the sequence.
    private static let sequenceNumberSize: Int = 4
    /// Real writers put kilobytes in a chunk, and this keeps the list of pieces to a few megabytes.
    private static let mostDataChunks: Int = 1 << 17

    /// Where the picture lies on the canvas.
    let area: PixelArea
    private(set) var file = Splice()

    init(source: ByteSource, structure: PNGStructure) throws(ImageError) {
        area = try Self.area(of: structure, in: source)
        file.append(0..<PNGStructure.signature.unicodeScalars.count)
        let size = [UInt8](bigEndian: area.x.count) + [UInt8](bigEndian: area.y.count)
        appendChunk("IHDR", body: size + structure.fields.dropFirst(size.count))
        if structure.isIndexed, let palette = structure.chunks["PLTE"] {
            file.append(palette.start..<palette.end)
        }
        if let transparency = structure.chunks["tRNS"] {
            // libpng would drop a damaged one in silence, and hidden pixels would then count.
            guard transparency.body.count <= 256, transparency.contents(in: source) != nil else {
                throw .damaged("PNG", "its transparency chunk is malformed or fails its checksum")
            }
            file.append(transparency.start..<transparency.end)
        }
        if structure.isFromXcode { appendChunk("IDAT", body: Self.zlibHeader) }
        if let control = structure.separateFrame {
            try appendFrameData(after: control, from: source)
        } else {
            file.append(structure.firstData.start..<source.size)
        }
    }

    private static func area(of structure: PNGStructure, in source: ByteSource) throws(ImageError)
        -> PixelArea
    {
        let canvas = PixelArea(x: 0..<structure.header.width, y: 0..<structure.header.height)
        guard let control = structure.separateFrame else { return canvas }
        guard control.end <= source.size else { throw .cutShort("PNG") }
        guard control.body.count == controlSize, let fields = control.contents(in: source) else {
            throw .damaged("PNG", "its first frame's header is malformed or fails its checksum")
        }
        let width = fields.integer(at: 4, size: 4)
        let height = fields.integer(at: 8, size: 4)
        let x = fields.integer(at: 12, size: 4)
        let y = fields.integer(at: 16, size: 4)
        guard x + width <= canvas.x.count, y + height <= canvas.y.count else {
            throw .damaged("PNG", "its first frame does not fit its canvas")
        }
        return PixelArea(x: x..<x + width, y: y..<y + height)
    }

    /// Presents each fdAT chunk of a frame as an IDAT chunk.
    private mutating func appendFrameData(after control: Chunk, from source: ByteSource) throws(ImageError) {
        var position = control.end
        var count = 0
        while let chunk = Chunk(at: position, in: source) {
            position = chunk.end
            if chunk.type == "fcTL" || chunk.type == "IEND" { return appendChunk("IEND", body: []) }
            guard chunk.type == "fdAT" else { continue }
            count += 1
            guard count <= Self.mostDataChunks else { throw ImageLimits.metadataError }
            let data = chunk.body.dropFirst(Self.sequenceNumberSize)
            let name = Array("IDAT".utf8)
            file.append(bytes: [UInt8](bigEndian: data.count) + name)
            file.append(data.clamped(to: 0..<source.size))
            guard chunk.end <= source.size else { return }

            let stored = source.bytes(at: chunk.body.upperBound, count: 4).integer(at: 0, size: 4)
            guard stored == Self.checksum(of: Array("fdAT".utf8), and: chunk.body, in: source) else {
                throw .damaged("PNG", "its first frame fails its checksum")
            }
            file.append(bytes: [UInt8](bigEndian: Self.checksum(of: name, and: data, in: source)))
        }
    }

    private mutating func appendChunk(_ type: String, body: [UInt8]) {
        let content = Array(type.utf8) + body
        let checksum = Int(gb_crc32(false, 0, content, content.count))
        file.append(bytes: [UInt8](bigEndian: body.count) + content + [UInt8](bigEndian: checksum))
    }

    private static func checksum(of name: [UInt8], and range: Range<Int>, in source: ByteSource) -> Int {
        var checksum = gb_crc32(false, 0, name, name.count)
        for piece in source.pieces(of: range) { checksum = gb_crc32(false, checksum, piece, piece.count) }
        return Int(checksum)
    }
}
