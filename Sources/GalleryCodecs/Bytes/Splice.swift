internal import CGalleryShims

/// A virtual file for a library to read, put together from parts of the real file and new bytes.
///
/// It lets a decoder hide what a library would misread, without copying the file.
struct Splice {
    private(set) var pieces: [gb_piece] = []
    private(set) var newBytes: [UInt8] = []

    var size: Int { Int(pieces.last?.end ?? 0) }

    init() {}

    /// A part of the real file, as it is.
    init(_ range: Range<Int>) { append(range) }

    /// The whole of a file, with some bytes replaced. A replacement that overlaps another is left out.
    init(_ source: ByteSource, replacing replacements: [(offset: Int, bytes: [UInt8])]) {
        for (offset, bytes) in replacements.sorted(by: { $0.offset < $1.offset }) {
            guard offset >= size, offset + bytes.count <= source.size else { continue }
            append(size..<offset)
            append(bytes: bytes)
        }
        append(size..<source.size)
    }

    mutating func append(_ range: Range<Int>) {
        guard !range.isEmpty else { return }
        pieces.append(gb_piece(end: Int64(size + range.count), from: Int64(range.lowerBound), is_new: false))
    }

    mutating func append(bytes: [UInt8]) {
        guard !bytes.isEmpty else { return }
        pieces.append(gb_piece(end: Int64(size + bytes.count), from: Int64(newBytes.count), is_new: true))
        newBytes += bytes
    }
}
