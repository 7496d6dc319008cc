import GalleryColor

/// The words that a file holds about its picture. They are read only on request, and damage just leaves them out.
package struct PictureMetadata {
    package enum Key { case title, description, artist, copyright, cameraModel }

    private static let largestBlock: Int = 1 << 20
    /// The tags of Exif's first directory.
    private static let exifTags: [Int: Key] = [
        270: .description, 272: .cameraModel, 315: .artist, 33_432: .copyright,
    ]
    /// The title that Windows writes, in UTF-16.
    private static let windowsTitleTag: Int = 40_091
    private static let xmpTag: Int = 700
    /// The data sets of IPTC's application record.
    private static let iptcSets: [Int: Key] = [5: .title, 80: .artist, 116: .copyright, 120: .description]

    /// The XMP packet, which is XML.
    package private(set) var xmp: String?
    /// What Exif, IPTC and PNG's own chunks say. The first to give a value wins.
    package private(set) var texts: [Key: String] = [:]

    package init(source: ByteSource) {
        ImageFormat.recognize(source)?.findMetadata?(&self, source)
    }

    mutating func add(_ bytes: some Collection<UInt8>, as key: Key) {
        let text = Self.text(bytes)
        if texts[key] == nil, !text.isEmpty { texts[key] = text }
    }

    mutating func addXMP(_ bytes: some Collection<UInt8>) {
        xmp = xmp ?? String(decoding: bytes, as: UTF8.self)
    }

    mutating func addExif(in range: Range<Int>, of source: ByteSource) {
        let entries = TIFFDirectory(source: source, range: range).entries
        func value(of tag: Int) -> [UInt8]? {
            entries.first { $0.number == tag }.map { entry in
                Self.block(entry.values..<entry.values + entry.count * entry.valueSize, of: source)
            }
        }
        for (tag, key) in Self.exifTags { add(value(of: tag) ?? [], as: key) }
        if let packet = value(of: Self.xmpTag) { addXMP(packet) }
        guard let title = value(of: Self.windowsTitleTag) else { return }
        let units = (0..<title.count / 2).map {
            UInt16(title.integer(at: 2 * $0, size: 2, littleEndian: true))
        }
        add(String(decoding: units, as: UTF16.self).utf8, as: .title)
    }

    /// Each data set is a marker byte, a record number, its own number, a length of two bytes, and the value.
    mutating func addIPTC(_ bytes: [UInt8]) {
        var position = 0
        while bytes.has("\u{1c}", at: position) {
            let length = bytes.integer(at: position + 3, size: 2)
            if bytes.integer(at: position + 1) == 2, let key = Self.iptcSets[bytes.integer(at: position + 2)]
            {
                add(bytes.dropFirst(position + 5).prefix(length), as: key)
            }
            position += 5 + length
        }
    }

    /// The bytes in a range, or none if there are too many to be words.
    static func block(_ range: Range<Int>, of source: ByteSource) -> [UInt8] {
        range.count <= largestBlock ? source.bytes(in: range) : []
    }

    static func inflated(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
        Inflater.contents(of: bytes, limit: largestBlock) ?? []
    }

    /// Exif asks for ASCII, but files hold UTF-8 or else Latin-1, and end it with zeros.
    private static func text(_ bytes: some Collection<UInt8>) -> String {
        let bytes = bytes.prefix { $0 != 0 }
        let text = String(decoding: bytes, as: UTF8.self)
        guard !text.utf8.elementsEqual(bytes) else { return text.trimmed }
        return String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init))).trimmed
    }
}
