import GalleryColor

/// Where each format keeps its metadata.
extension StoredMetadata {
    private static let jpegXMPSignature: String = "http://ns.adobe.com/xap/1.0/\0"
    private static let jpegExtensionSignature: String = "http://ns.adobe.com/xmp/extension/\0"
    private static let jpegPhotoshopSignature: String = "Photoshop 3.0\0"
    private static let pngXMPKeyword: String = "XML:com.adobe.xmp"
    private static let longestPNGKeyword: Int = 79
    private static let rawProfileKeyword: String = "Raw profile type "
    private static let pngKeywords: [String: Key] = [
        "Title": .title, "Description": .comment, "Author": .author, "Copyright": .copyright,
        "Creation Time": .creationTime,
    ]
    /// What the body of a `uuid` box starts with.
    static let uuidSize: Int = 16
    private static let xmpUUID: String = "be7acfcb97a942e89c71999491e3afac"
    private static let iptcUUID: String = "33c7a4d2b81d4723a0baf1a3e097ad38"
    /// The first spells "JpgTiffExif->JP2", and the second is Photoshop's.
    private static let exifUUIDs: [String] = [
        "4a706754696666457869662d3e4a5032", "0537cdab9d0c4431a72afa561f2a113e",
    ]

    mutating func findInJPEG(_ source: ByteSource, at start: Int = 0) {
        // The resources may run on through several segments.
        var resources: [UInt8] = []
        var extensions: [Range<Int>] = []
        for segment in JPEGSegments(source: source, at: start) {
            guard segment.marker != JPEGSegments.Marker.scan else { break }
            let head = source.bytes(in: segment.body.prefix(Self.jpegExtensionSignature.utf8.count))
            if head.has("Exif\0") {
                addExif(in: segment.body, of: source)
            } else if head.has(Self.jpegXMPSignature) {
                addXMP(in: segment.body.dropFirst(Self.jpegXMPSignature.utf8.count), of: source)
            } else if head.has(Self.jpegExtensionSignature) {
                extensions.append(segment.body.dropFirst(head.count))
            } else if head.has(Self.jpegPhotoshopSignature), resources.count < ImageLimits.metadataBytes {
                resources += source.bytes(in: segment.body.dropFirst(Self.jpegPhotoshopSignature.utf8.count))
            }
        }
        if !extensions.isEmpty { addExtendedXMP(from: extensions, of: source) }
        addPhotoshopResources(resources)
    }

    /// Joins XMP that spans several segments. Each starts with the packet's ID and size, and its own offset.
    private mutating func addExtendedXMP(from segments: [Range<Int>], of source: ByteSource) {
        let idSize = 32
        let headSize = idSize + 8
        // An editor may leave old pieces behind, so a piece counts only if the main packet names its ID.
        let words = Set(xmp.flatMap { $0.split { !$0.isHexDigit } }.filter { $0.utf8.count == idSize })
        var pieces: [Int: Range<Int>] = [:]
        for segment in segments {
            let head = source.bytes(in: segment.prefix(headSize))
            guard words.contains(Substring(decoding: head.prefix(idSize), as: UTF8.self)) else { continue }
            pieces[head.integer(at: idSize + 4, size: 4)] = segment.dropFirst(headSize)
        }
        addXMP { limit in
            var packet: [UInt8] = []
            while packet.count <= limit, let piece = pieces.removeValue(forKey: packet.count) {
                packet += source.bytes(in: piece)
            }
            return packet
        }
    }

    mutating func findInGIF(_ source: ByteSource) {
        let label = "!\u{ff}\u{b}XMP DataXMP"
        guard
            let block = GIFBlocks(source: source).first(where: { source.bytes(in: $0.prefix(16)).has(label) })
        else { return }
        // The packet is not cut into sub-blocks. A ramp of bytes that starts with a 1 follows it, so that
        // decoders that skip sub-blocks still find the end.
        let packet = block.dropFirst(label.unicodeScalars.count)
        addXMP { limit in Array(source.bytes(in: packet.prefix(limit + 1)).prefix { $0 != 1 }) }
    }

    mutating func findInPNG(_ source: ByteSource) {
        var position = PNGStructure.signature.unicodeScalars.count
        while let chunk = PNGStructure.Chunk(at: position, in: source), chunk.type != "IEND" {
            position = chunk.end
            if chunk.type == "eXIf" { addExif(in: chunk.body, of: source) }
            guard ["tEXt", "zTXt", "iTXt"].contains(chunk.type) else { continue }
            let name = source.bytes(in: chunk.body.prefix(Self.longestPNGKeyword)).prefix { $0 != 0 }
            let keyword = String(decoding: name, as: UTF8.self)
            func text(limit: Int = Self.largestBlock) -> [UInt8]? {
                // Twice the limit leaves room for what precedes the text.
                let stored = source.bytes(in: chunk.body.dropFirst(name.count + 1).prefix(2 * limit))
                return Self.pngText(stored[...], type: chunk.type, limit: limit)
            }
            if keyword == Self.pngXMPKeyword { addXMP(text) }
            if let key = Self.pngKeywords[keyword] { add(withinLimit { text() }, as: key) }
            guard keyword.hasPrefix(Self.rawProfileKeyword) else { continue }
            switch keyword.dropFirst(Self.rawProfileKeyword.count).lowercased() {
            case "xmp":
                // With its line ends, hexadecimal takes a little over twice the room.
                addXMP { limit in text(limit: 3 * limit).flatMap(Self.rawProfile) }
            case "exif", "app1":
                let bytes = Self.rawProfile(withinLimit { text() }) ?? []
                bytes.withUnsafeBytes { addExif(in: 0..<$0.count, of: ByteSource(borrowing: $0)) }
            case "iptc", "8bim":
                let bytes = Self.rawProfile(withinLimit { text() }) ?? []
                if bytes.has("8BIM") { addPhotoshopResources(bytes) } else { addIPTC(bytes) }
            default: break
            }
        }
    }

    /// ImageMagick writes a line with the kind, a line with the length, and then the bytes in hexadecimal.
    private static func rawProfile(_ text: [UInt8]) -> [UInt8]? {
        let lines = text.split(separator: UInt8(ascii: "\n"), maxSplits: 2)
        guard lines.count == 3,
            let length = UInt32(String(decoding: lines[1].prefix(20), as: UTF8.self).trimmed)
        else { return nil }
        // Some programs leave junk after the digits.
        return Hex.bytes(lines[2].filter { $0 > UInt8(ascii: " ") }.prefix(2 * Int(length)))
    }

    private static func pngText(_ bytes: ArraySlice<UInt8>, type: String, limit: Int) -> [UInt8]? {
        guard type != "tEXt" else { return Array(bytes) }
        guard type != "zTXt" else { return Inflater.contents(of: bytes.dropFirst(), limit: limit) }
        // Two bytes say whether and how it is compressed. A language and a translated keyword follow.
        let parts = bytes.dropFirst(2).split(separator: 0, maxSplits: 2, omittingEmptySubsequences: false)
        guard parts.count == 3 else { return nil }
        return bytes.first == 0 ? Array(parts[2]) : Inflater.contents(of: parts[2], limit: limit)
    }

    mutating func findInWebP(_ source: ByteSource) {
        let chunks = WebPDecoder.chunks(in: 12..<max(source.size, 12), of: source)
        if let exif = chunks["EXIF"] { addExif(in: exif, of: source) }
        if let xmp = chunks["XMP "] { addXMP(in: xmp, of: source) }
    }

    mutating func findInTIFF(_ source: ByteSource) { addExif(in: 0..<source.size, of: source) }

    mutating func findInPhotoshop(_ source: ByteSource) {
        addPhotoshopResources(in: PhotoshopStructure.resources(in: source), of: source, isWholeFile: true)
    }

    mutating func findInHEIF(_ source: ByteSource) {
        guard let container = try? HEIFContainer(source: source, title: "HEIF") else { return }
        for id in container.sources(pointingAt: container.primary, by: "cdsc") {
            guard let item = container.items[id], let range = item.extents?.first else { continue }
            if item.type == "Exif" { addExifBox(range, of: source) }
            if item.type == "mime" { addXMP(in: range, of: source) }
        }
    }

    /// For JPEG XL, JPEG 2000 and CR3.
    mutating func findInBoxes(_ source: ByteSource) {
        for (type, body) in Box.topLevel(in: source) {
            if type == "Exif" { addExifBox(body, of: source) }
            if type == "xml " { addXMP(in: body, of: source) }
            if type == "brob" { addCompressedBox(body, of: source) }
            guard type == "uuid" else { continue }
            let uuid = Hex.text(source.bytes(in: body.prefix(Self.uuidSize)))
            let content = body.dropFirst(Self.uuidSize)
            if uuid == Self.xmpUUID { addXMP(in: content, of: source) }
            if uuid == Self.iptcUUID { addIPTC(block(content, of: source)) }
            if Self.exifUUIDs.contains(uuid) { addExif(in: content, of: source) }
        }
    }

    /// A `brob` box holds another box's type, and then its body in Brotli. cjxl writes metadata this way.
    private mutating func addCompressedBox(_ body: Range<Int>, of source: ByteSource) {
        func contents(limit: Int) -> [UInt8]? {
            JPEGXLDecoder.decompressed(source.bytes(in: body.dropFirst(4).prefix(limit)), limit: limit)
        }
        let type = source.bytes(in: body.prefix(4))
        if type.has("xml ") { addXMP(contents) }
        guard type.has("Exif") else { return }
        let exif = withinLimit { contents(limit: Self.largestBlock) }
        exif.withUnsafeBytes { addExifBox(0..<$0.count, of: ByteSource(borrowing: $0)) }
    }

    /// The box's first four bytes give the offset of the TIFF header, counted from just after them.
    private mutating func addExifBox(_ range: Range<Int>, of source: ByteSource) {
        let offset = source.bytes(in: range.prefix(4)).integer(at: 0, size: 4)
        addExif(in: range.dropFirst(4 + offset), of: source)
    }
}
