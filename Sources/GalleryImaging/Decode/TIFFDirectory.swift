import GalleryColor

/// The first directory of a TIFF structure, which is also how Exif is stored.
struct TIFFDirectory {
    enum Tag: Int {
        case subfileType = 254
        case photometric = 262
        case make = 271
        case orientation = 274
        case subdirectories = 330
        case dngVersion = 50_706
    }

    private static let entrySize: Int = 12

    /// The first value of each tag, for values stored in the entry itself.
    private var values: [Tag: Int] = [:]

    /// Reads the structure in `range`. Anything malformed leaves it empty.
    init(source: ByteSource, range: Range<Int>) {
        let start = range.lowerBound + (source.bytes(at: range.lowerBound, count: 6).has("Exif\0") ? 6 : 0)
        let head = source.bytes(at: start, count: 8)
        let isLittle = head.has("II*\0")
        guard isLittle || head.has("MM\0*") else { return }
        let directory = start + head.integer(at: 4, size: 4, littleEndian: isLittle)
        let count = source.bytes(at: directory, count: 2).integer(at: 0, size: 2, littleEndian: isLittle)
        let entries = source.bytes(
            at: directory + 2, count: min(count * Self.entrySize, range.upperBound - directory - 2))
        for entry in stride(from: 0, through: entries.count - Self.entrySize, by: Self.entrySize) {
            guard let tag = Tag(rawValue: entries.integer(at: entry, size: 2, littleEndian: isLittle)) else {
                continue
            }
            let type = entries.integer(at: entry + 2, size: 2, littleEndian: isLittle)
            let size = [1: 1, 3: 2, 8: 2][type] ?? 4
            values[tag] = values[tag] ?? entries.integer(at: entry + 8, size: size, littleEndian: isLittle)
        }
    }

    subscript(tag: Tag) -> Int? { values[tag] }

    var orientation: Orientation? { self[.orientation].flatMap(Orientation.init(rawValue:)) }
}
