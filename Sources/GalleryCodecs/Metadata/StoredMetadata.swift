import GalleryColor

/// A file's metadata as it is stored: its XMP packets and other texts. Damage just leaves some of it out.
///
/// Each format only says where its blocks are. What they mean is decided in `PictureMetadata`.
package struct StoredMetadata {
    package enum Key {
        // From Exif, or from what a CRW has in its place.
        case description, artist, copyright, make, model
        case taken, takenOffset, takenFraction, digitized, digitizedOffset
        // From IPTC.
        case objectName, caption, byline, credit, copyrightNotice
        case dateCreated, timeCreated, dateDigitized, timeDigitized
        // From the tags of Windows, and from PNG's own chunks.
        case title, comment, author, creationTime
    }

    /// For all of a file's XMP together.
    private static let mostXMPBytes: Int = ImageLimits.metadataBytes
    /// No caption is longer, and JPEG's Exif cannot hold more.
    package static let longestText: Int = 1 << 16
    static let largestBlock: Int = 1 << 20
    private static let mostPackets: Int = 64
    private static let pastLimit: String =
        "is past the limit of \(mostXMPBytes >> 20) MiB or \(mostPackets) packets"
    /// How much of a file's metadata is read besides its XMP. Compression, or many entries that point at one
    /// block, would otherwise let a small file take seconds.
    private static let mostBytes: Int = 2 << 20
    /// The least that a block counts against `mostBytes`, since even an empty one takes some work.
    private static let leastCost: Int = 256
    /// What Windows-1252 has from 0x80 to 0x9f, where Latin-1 has control codes.
    private static let windowsLetters = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ".unicodeScalars)

    /// The XMP packets, which are XML, in the order of the file.
    package private(set) var xmp: [String] = []
    /// Why some XMP is left out, in words that follow "its XMP".
    package private(set) var xmpLoss: String?
    /// Whether a sidecar has bytes that are not UTF-8. Its other characters are still read.
    package private(set) var isXMPGarbled: Bool = false
    /// Whether the camera was set to Adobe RGB.
    var isAdobeRGB: Bool = false
    var iptcBlocks: [[UInt8]] = []
    /// The MD5 hash that the IPTC had when the XMP was last written, if the file stores it.
    var iptcDigest: [UInt8] = []

    private var texts: [Key: [String]] = [:]
    private var bytesLeft: Int = mostBytes
    private var xmpBytesLeft: Int = mostXMPBytes

    package init(source: ByteSource) {
        ImageFormat.recognize(source)?.findMetadata?(&self, source)
    }

    /// Reads a sidecar, which is a file that holds only XMP.
    package init(sidecar source: ByteSource) {
        addXMP(in: 0..<source.size, of: source)
        isXMPGarbled = xmp.contains { $0.unicodeScalars.contains("\u{fffd}") }
    }

    /// Whether the IPTC changed after the XMP was written. By Metadata Working Group rules, it then wins.
    package var isIPTCNewer: Bool {
        iptcDigest.contains { $0 != 0 } && !iptcBlocks.contains { MD5.digest(of: $0) == iptcDigest }
    }

    /// The texts for a key, in file order. All are kept, since the first may be a camera's boilerplate.
    package subscript(key: Key) -> [String] { texts[key] ?? [] }

    mutating func add(_ bytes: some Collection<UInt8>, as key: Key) {
        guard bytes.count <= Self.longestText, case let text = Self.text(bytes), !text.isEmpty else { return }
        texts[key, default: []].append(text)
    }

    mutating func addXMP(in range: Range<Int>, of source: ByteSource) {
        addXMP { limit in source.bytes(in: range.prefix(limit + 1)) }
    }

    /// Adds an XMP packet. `read` may stop once it is past `limit`, and returns nil for a damaged packet.
    mutating func addXMP(_ read: (_ limit: Int) -> [UInt8]?) {
        guard xmpBytesLeft > 0, xmp.count < Self.mostPackets else {
            xmpLoss = Self.pastLimit
            return
        }
        guard let bytes = read(xmpBytesLeft) else {
            xmpLoss = "cannot be decompressed"
            // The failed read may have done as much work as the limit allowed.
            xmpBytesLeft /= 2
            return
        }
        if bytes.count > xmpBytesLeft { xmpLoss = Self.pastLimit }
        xmpBytesLeft -= bytes.count
        let isLittleEndian = bytes.has("\u{ff}\u{fe}")
        let isUTF16 = isLittleEndian || bytes.has("\u{fe}\u{ff}")
        xmp.append(
            isUTF16
                ? Self.text(utf16: bytes, littleEndian: isLittleEndian)
                : String(decoding: bytes, as: UTF8.self))
    }

    /// Counts `bytes` against the `mostBytes` budget. Returns false once that is used up.
    mutating func spend(_ bytes: Int) -> Bool {
        defer { bytesLeft -= max(bytes, Self.leastCost) }
        return bytesLeft > 0
    }

    /// Calls `read` while the budget lasts. Its nil means a failed block, which costs as much as the largest.
    mutating func withinLimit(_ read: () -> [UInt8]?) -> [UInt8] {
        guard bytesLeft > 0 else { return [] }
        let bytes = read()
        _ = spend(bytes?.count ?? Self.largestBlock)
        return bytes ?? []
    }

    /// The bytes in a range, or none if there are too many to be texts.
    mutating func block(_ range: Range<Int>, of source: ByteSource) -> [UInt8] {
        withinLimit { range.count <= Self.largestBlock ? source.bytes(in: range) : [] }
    }

    static func text(utf16 bytes: [UInt8], littleEndian: Bool) -> String {
        let units = (0..<bytes.count / 2).map {
            UInt16(bytes.integer(at: 2 * $0, size: 2, littleEndian: littleEndian))
        }
        return String(decoding: units, as: UTF16.self)
    }

    /// Exif asks for ASCII, and IPTC seldom names its encoding. In practice both hold UTF-8 or Windows-1252.
    static func text(_ bytes: some Collection<UInt8>) -> String {
        let bytes = bytes.prefix { $0 != 0 }
        let text = String(decoding: bytes, as: UTF8.self)
        guard !text.utf8.elementsEqual(bytes) else { return text.trimmed }
        let scalars = bytes.map {
            (0x80..<0xa0).contains($0) ? windowsLetters[Int($0) - 0x80] : Unicode.Scalar($0)
        }
        return String(String.UnicodeScalarView(scalars)).trimmed
    }
}
