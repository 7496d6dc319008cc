import GalleryColor

/// Where each format keeps its words.
extension StoredMetadata {
    private static let jpegXMPSignature: String = "http://ns.adobe.com/xap/1.0/\0"
    private static let pngXMPKeyword: String = "XML:com.adobe.xmp"
    private static let longestPNGKeyword: Int = 79
    private static let rawProfileKeyword: String = "Raw profile type "
    private static let pngKeywords: [String: Key] = [
        "Title": .title, "Description": .description, "Author": .creator, "Copyright": .copyright,
    ]

    mutating func findInJPEG(_ source: ByteSource) {
        let photoshopSignature = "Photoshop 3.0\0"
        // The resources may run on through several segments.
        var resources: [UInt8] = []
        for segment in JPEGSegments(source: source) {
            guard segment.marker != JPEGSegments.Marker.scan else { break }
            let head = source.bytes(in: segment.body.prefix(32))
            if head.has("Exif\0") {
                addExif(in: segment.body, of: source)
            } else if head.has(Self.jpegXMPSignature) {
                addXMP(source.bytes(in: segment.body.dropFirst(Self.jpegXMPSignature.utf8.count)))
            } else if head.has(photoshopSignature), resources.count < ImageLimits.metadataBytes {
                resources += source.bytes(in: segment.body.dropFirst(photoshopSignature.utf8.count))
            }
        }
        addPhotoshopResources(resources)
    }

    mutating func findInGIF(_ source: ByteSource) {
        let label = "!\u{ff}\u{b}XMP DataXMP"
        guard
            let block = GIFBlocks(source: source).first(where: { source.bytes(in: $0.prefix(16)).has(label) })
        else { return }
        // The packet is not cut into sub-blocks. A ramp of bytes that starts with a 1 follows it, to fool decoders.
        addXMP(Self.block(block.dropFirst(label.unicodeScalars.count), of: source).prefix { $0 != 1 })
    }

    mutating func findInPNG(_ source: ByteSource) {
        var position = PNGStructure.signature.unicodeScalars.count
        while let chunk = PNGStructure.Chunk(at: position, in: source), chunk.type != "IEND" {
            position = chunk.end
            if chunk.type == "eXIf" { addExif(in: chunk.body, of: source) }
            guard ["tEXt", "zTXt", "iTXt"].contains(chunk.type) else { continue }
            let name = source.bytes(in: chunk.body.prefix(Self.longestPNGKeyword)).prefix { $0 != 0 }
            let keyword = String(decoding: name, as: UTF8.self)
            func text() -> [UInt8]? {
                Self.pngText(Self.block(chunk.body, of: source).dropFirst(name.count + 1), type: chunk.type)
            }
            if keyword == Self.pngXMPKeyword { addXMP(text() ?? []) }
            if let key = Self.pngKeywords[keyword] { add([withinLimit(text)], as: key) }
            if keyword.hasPrefix(Self.rawProfileKeyword) {
                addRawProfile(withinLimit(text), kind: keyword.dropFirst(Self.rawProfileKeyword.count))
            }
        }
    }

    /// ImageMagick writes a line with the kind, a line with the length, and then the bytes in hexadecimal.
    private mutating func addRawProfile(_ text: [UInt8], kind: Substring) {
        let digits = text.split(separator: UInt8(ascii: "\n")).dropFirst(2).joined()
        guard let bytes = Hex.bytes(digits.filter { $0 > UInt8(ascii: " ") }) else { return }
        switch kind.lowercased() {
        case "xmp": addXMP(bytes)
        case "exif", "app1":
            bytes.withUnsafeBytes { addExif(in: 0..<$0.count, of: ByteSource(borrowing: $0)) }
        case "iptc", "8bim": if bytes.has("8BIM") { addPhotoshopResources(bytes) } else { addIPTC(bytes) }
        default: break
        }
    }

    private static func pngText(_ bytes: ArraySlice<UInt8>, type: String) -> [UInt8]? {
        guard type != "tEXt" else { return Array(bytes) }
        guard type != "zTXt" else { return inflated(bytes.dropFirst()) }
        // Two bytes say whether and how it is compressed. A language and a translated keyword follow.
        let parts = bytes.dropFirst(2).split(separator: 0, maxSplits: 2, omittingEmptySubsequences: false)
        guard parts.count == 3 else { return [] }
        return bytes.first == 0 ? Array(parts[2]) : inflated(parts[2])
    }

    mutating func findInWebP(_ source: ByteSource) {
        let chunks = WebPDecoder.chunks(in: 12..<max(source.size, 12), of: source)
        if let exif = chunks["EXIF"] { addExif(in: exif, of: source) }
        if let xmp = chunks["XMP "] { addXMP(Self.block(xmp, of: source)) }
    }

    mutating func findInTIFF(_ source: ByteSource) { addExif(in: 0..<source.size, of: source) }

    mutating func findInHEIF(_ source: ByteSource) {
        guard let container = try? HEIFContainer(source: source, title: "HEIF") else { return }
        for id in container.sources(pointingAt: container.primary, by: "cdsc") {
            guard let item = container.items[id], let range = item.extents?.first else { continue }
            if item.type == "Exif" { addExifBox(range, of: source) }
            if item.type == "mime" { addXMP(Self.block(range, of: source)) }
        }
    }

    /// Boxes that are compressed with Brotli are passed over.
    mutating func findInJPEGXL(_ source: ByteSource) {
        for (type, body) in Box.topLevel(in: source) {
            if type == "Exif" { addExifBox(body, of: source) }
            if type == "xml " { addXMP(Self.block(body, of: source)) }
        }
    }

    /// The first four bytes say how far beyond them the directory's header is.
    private mutating func addExifBox(_ range: Range<Int>, of source: ByteSource) {
        let offset = source.bytes(in: range.prefix(4)).integer(at: 0, size: 4)
        addExif(in: range.dropFirst(4 + offset), of: source)
    }
}
