import GalleryColor

/// A file's metadata as it is stored: its XMP packet, and its other texts. Damage just leaves some of it out.
package struct StoredMetadata {
    package enum Key {
        case title, description, creator, copyright, credit, cameraModel, taken, digitized, takenOffset,
            takenFraction
    }

    private static let largestBlock: Int = 1 << 20
    /// How much of a file's other metadata is read besides its one XMP packet. Compression, or many entries that
    /// point at one block, would otherwise let a small file take seconds.
    private static let mostBytes: Int = 2 << 20
    /// No caption is longer, and JPEG's Exif cannot hold more.
    private static let longestText: Int = 1 << 16
    /// Even an empty block takes some work.
    private static let leastCost: Int = 256
    /// The tags of Exif's first directory.
    private static let exifTags: [Int: Key] = [
        270: .description, 272: .cameraModel, 315: .creator, 33_432: .copyright,
    ]
    /// Those of the directory that it points to.
    private static let cameraTags: [(tag: Int, key: Key)] = [
        (36_867, .taken), (36_868, .digitized), (36_881, .takenOffset), (37_521, .takenFraction),
    ]
    /// The data sets of IPTC's application record.
    private static let iptcSets: [Int: Key] = [
        5: .title, 80: .creator, 110: .credit, 116: .copyright, 120: .description,
    ]
    /// The number of IPTC among Photoshop's resources.
    private static let iptcResource: Int = 0x0404
    /// What Windows-1252 has from 0x80 to 0x9f, where Latin-1 has control codes.
    private static let windowsLetters = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ".unicodeScalars)

    /// The XMP packet, which is XML.
    package private(set) var xmp: String?
    /// What Exif, IPTC and PNG's own chunks say, in the order of the file. All are kept, since the first may be
    /// a camera's boilerplate.
    package private(set) var texts: [Key: [String]] = [:]

    private var bytesLeft: Int = mostBytes

    package init(source: ByteSource) {
        ImageFormat.recognize(source)?.findMetadata?(&self, source)
    }

    /// Adds one text, which may have several parts, such as the names of two creators.
    mutating func add(_ parts: [some Collection<UInt8>], as key: Key) {
        guard parts.allSatisfy({ $0.count <= Self.longestText }) else { return }
        let text = parts.map { Self.text(Array($0)) }.filter { !$0.isEmpty }.joined(separator: "; ")
        if !text.isEmpty { texts[key, default: []].append(text) }
    }

    /// Only the first packet is read.
    mutating func addXMP(_ bytes: @autoclosure () -> some Collection<UInt8>) {
        xmp = xmp ?? String(decoding: bytes(), as: UTF8.self)
    }

    /// What `read` gives, while the limit on all metadata lasts, and nothing after that. Nil is a block that failed.
    mutating func withinLimit(_ read: () -> [UInt8]?) -> [UInt8] {
        guard bytesLeft > 0 else { return [] }
        let bytes = read()
        bytesLeft -= max(bytes?.count ?? Self.largestBlock, Self.leastCost)
        return bytes ?? []
    }

    mutating func addExif(in range: Range<Int>, of source: ByteSource) {
        guard bytesLeft > 0 else { return }
        let directory = TIFFDirectory(source: source, range: range)
        bytesLeft -= max(directory.entries.count, Self.leastCost)
        func value(of entry: TIFFDirectory.Entry) -> [UInt8] {
            withinLimit { Self.block(entry.range, of: source) }
        }
        for (tag, key) in Self.exifTags {
            guard let entry = directory.entries.first(where: { $0.number == tag }) else { continue }
            // A zero ends a text, but in a copyright it parts the photographer's from the editor's.
            let parts = value(of: entry).split(separator: 0, omittingEmptySubsequences: false)
            add(Array(parts.prefix(key == .copyright ? 2 : 1)), as: key)
        }
        let camera = directory[.exifDirectory].map { TIFFDirectory(source: source, range: range, at: $0) }
        bytesLeft -= camera?.entries.count ?? 0
        for (tag, key) in Self.cameraTags {
            if let entry = camera?.entries.first(where: { $0.number == tag }) {
                add([value(of: entry)], as: key)
            }
        }
        if let packet = directory.entry(.xmp) { addXMP(Self.block(packet.range, of: source)) }
        if let sets = directory.entry(.iptc) { addIPTC(value(of: sets)) }
        if let resources = directory.entry(.photoshop) { addPhotoshopResources(value(of: resources)) }
        guard let title = directory.entry(.windowsTitle).map(value) else { return }
        let units = (0..<title.count / 2).map {
            UInt16(title.integer(at: 2 * $0, size: 2, littleEndian: true))
        }
        add([String(decoding: units, as: UTF16.self).utf8], as: .title)
    }

    /// Each resource is "8BIM", a number, a name with its length, a size and the data. The name and the data are
    /// padded to an even length.
    mutating func addPhotoshopResources(_ bytes: [UInt8]) {
        var position = 0
        while bytes.has("8BIM", at: position) {
            let sizeField = position + 6 + (bytes.integer(at: position + 6) + 2) / 2 * 2
            let size = bytes.integer(at: sizeField, size: 4)
            if bytes.integer(at: position + 4, size: 2) == Self.iptcResource {
                addIPTC(Array(bytes.dropFirst(sizeField + 4).prefix(size)))
            }
            position = sizeField + 4 + size + size % 2
        }
    }

    /// Each data set is a marker byte, a record number, its own number, a length of two bytes, and the value.
    mutating func addIPTC(_ bytes: [UInt8]) {
        var values: [Key: [ArraySlice<UInt8>]] = [:]
        var position = 0
        while bytes.has("\u{1c}", at: position) {
            let length = bytes.integer(at: position + 3, size: 2)
            if bytes.integer(at: position + 1) == 2, let key = Self.iptcSets[bytes.integer(at: position + 2)]
            {
                values[key, default: []].append(bytes.dropFirst(position + 5).prefix(length))
            }
            position += 5 + length
        }
        for (key, parts) in values { add(parts, as: key) }
    }

    /// The bytes in a range, or none if there are too many to be metadata.
    static func block(_ range: Range<Int>, of source: ByteSource) -> [UInt8] {
        range.count <= largestBlock ? source.bytes(in: range) : []
    }

    static func inflated(_ bytes: ArraySlice<UInt8>) -> [UInt8]? {
        Inflater.contents(of: bytes, limit: largestBlock)
    }

    /// Exif asks for ASCII, and IPTC seldom names its encoding. In practice both hold UTF-8 or else Windows-1252.
    private static func text(_ bytes: [UInt8]) -> String {
        let bytes = bytes.prefix { $0 != 0 }
        let text = String(decoding: bytes, as: UTF8.self)
        guard !text.utf8.elementsEqual(bytes) else { return text.trimmed }
        let scalars = bytes.map {
            (0x80..<0xa0).contains($0) ? windowsLetters[Int($0) - 0x80] : Unicode.Scalar($0)
        }
        return String(String.UnicodeScalarView(scalars)).trimmed
    }
}
