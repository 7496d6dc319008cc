import GalleryColor

/// A directory of a TIFF or BigTIFF structure, which is also how Exif is stored.
struct TIFFDirectory {
    enum Tag: Int {
        case interoperabilityIndex = 1
        case nikonColorSpace = 30
        case panasonicPreview = 46
        case canonColorSpace = 180
        case subfileType = 254
        case oldSubfileType = 255
        case width = 256
        case height = 257
        case bitsPerSample = 258
        case compression = 259
        case photometric = 262
        case fillOrder = 266
        case make = 271
        case stripOffsets = 273
        case orientation = 274
        case samplesPerPixel = 277
        case stripByteCounts = 279
        case colorMap = 320
        case tileOffsets = 324
        case tileByteCounts = 325
        case subdirectories = 330
        case extraSamples = 338
        case jpegTables = 347
        case jpegStart = 513
        case jpegSize = 514
        case xmp = 700
        case copyright = 33_432
        case iptc = 33_723
        case photoshop = 34_377
        case exifDirectory = 34_665
        case profile = 34_675
        case makerNote = 37_500
        case colorSpace = 40_961
        case interoperabilityDirectory = 40_965
        case dngVersion = 50_706
        case previewColorSpace = 50_970
    }

    struct Entry {
        let number: Int
        /// How many values it has, and the size of each in bytes.
        let count: Int
        let valueSize: Int
        /// Where in the file its count is, and its values.
        let countField: Range<Int>
        let values: Int

        var range: Range<Int> { values..<values + count * valueSize }
    }

    /// The size in bytes of each type of value, by its number.
    private static let valueSizes: [Int] = [1, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 1, 1, 8, 8, 8]
    /// More than any classic directory can hold.
    private static let mostEntries: Int = 1 << 16

    /// Olympus and Panasonic have signatures of their own for the classic structure.
    private static let signatures: [String] = ["II*\0", "MM\0*", "IIRO", "IIRS", "MMOR", "IIU\0"]

    let source: ByteSource
    private let range: Range<Int>
    private(set) var isLittleEndian: Bool = false
    /// The size of an offset in bytes. It is also where the header holds the first directory's offset.
    private(set) var word: Int = 4
    /// The offset of this directory, and of the next one or 0. Both count from the header.
    private(set) var offset: Int = 0
    private(set) var nextOffset: Int = 0
    private(set) var entries: [Entry] = []

    /// Reads the first directory in `range`, or the one at `offset`. Anything malformed leaves it empty.
    init(source: ByteSource, range: Range<Int>? = nil, at offset: Int? = nil) {
        let range = range ?? 0..<source.size
        self.source = source
        self.range = range
        let start = range.lowerBound + (source.bytes(at: range.lowerBound, count: 6).has("Exif\0") ? 6 : 0)
        let head = source.bytes(at: start, count: 16)
        let isBig = head.has("II+\0") || head.has("MM\0+")
        guard isBig || Self.signatures.contains(where: { head.has($0) }) else { return }
        isLittleEndian = head.has("II")

        // An entry is a tag, a type, a count, and a word that holds the values or else their offset.
        word = isBig ? 8 : 4
        let entrySize = 4 + 2 * word
        let countSize = isBig ? 8 : 2
        self.offset = offset ?? number(in: head, at: word, size: word)
        let directory = start + self.offset
        let claimed = number(in: source.bytes(at: directory, count: countSize), at: 0, size: countSize)
        let first = directory + countSize
        let size = min(min(claimed, Self.mostEntries) * entrySize, range.upperBound - first)
        let table = source.bytes(at: first, count: size)
        nextOffset = number(in: source.bytes(at: first + size, count: word), at: 0, size: word)
        for entry in stride(from: 0, through: table.count - entrySize, by: entrySize) {
            let type = number(in: table, at: entry + 2, size: 2)
            let count = number(in: table, at: entry + 4, size: word)
            let valueSize = type < Self.valueSizes.count ? Self.valueSizes[type] : 1
            let field = entry + 4 + word
            let isInline = count * valueSize <= word
            entries.append(
                Entry(
                    number: number(in: table, at: entry, size: 2), count: count, valueSize: valueSize,
                    countField: first + entry + 4..<first + field,
                    values: isInline ? first + field : start + number(in: table, at: field, size: word)))
        }
    }

    func entry(_ tag: Tag) -> Entry? { entries.first { $0.number == tag.rawValue } }

    /// A tag's first value.
    subscript(tag: Tag) -> Int? { entry(tag).map { values(of: $0, at: 0..<1).first ?? 0 } }

    /// As many of an entry's values at `indices` as the file holds.
    func values(of entry: Entry, at indices: Range<Int>) -> [Int] {
        let size = entry.valueSize
        let wanted = indices.clamped(to: 0..<entry.count)
        let bytes = source.bytes(at: entry.values + wanted.lowerBound * size, count: wanted.count * size)
        return (0..<bytes.count / size).map { number(in: bytes, at: $0 * size, size: size) }
    }

    /// The directory that a tag points to.
    func directory(at tag: Tag) -> TIFFDirectory? { self[tag].map(directory(atOffset:)) }

    func directory(atOffset offset: Int) -> TIFFDirectory {
        TIFFDirectory(source: source, range: range, at: offset)
    }

    var orientation: Orientation? { self[.orientation].flatMap(Orientation.init(rawValue:)) }

    /// Reads a number, capped above any file's size so that sums and products of fields cannot overflow.
    private func number(in bytes: [UInt8], at offset: Int, size: Int) -> Int {
        min(bytes.integer(at: offset, size: size, littleEndian: isLittleEndian), 1 << 48)
    }
}
