/// The blocks that many formats share: Exif, Photoshop's resources, and IPTC.
extension StoredMetadata {
    /// Exif keeps the times in a subdirectory, and TIFF/EP in the first directory, so both are searched.
    private static let exifTags: [Int: Key] = [
        270: .description, 271: .make, 272: .model, 315: .artist, 36_867: .taken, 36_868: .digitized,
        36_881: .takenOffset, 36_882: .digitizedOffset, 37_521: .takenFraction,
    ]
    /// Windows' tags are in UTF-16, and little-endian in any file.
    private static let windowsTags: [Int: Key] = [40_091: .title, 40_092: .comment, 40_093: .author]
    /// The data sets of IPTC's application record.
    private static let iptcSets: [Int: Key] = [
        5: .objectName, 55: .dateCreated, 60: .timeCreated, 62: .dateDigitized, 63: .timeDigitized,
        80: .byline, 110: .credit, 116: .copyrightNotice, 120: .caption,
    ]

    mutating func addExif(in range: Range<Int>, of source: ByteSource) {
        guard spend(0) else { return }
        let first = TIFFDirectory(source: source, range: range)
        let camera = first.directory(at: .exifDirectory)
        addTexts(of: first, in: source)
        if let camera { addTexts(of: camera, in: source) }
        isAdobeRGB = isAdobeRGB || (camera ?? first).saysAdobeRGB
        if let packet = first.entry(.xmp) { addXMP(in: packet.range, of: source) }
        if let sets = first.entry(.iptc) { addIPTC(block(sets.range, of: source)) }
        if let resources = first.entry(.photoshop) { addPhotoshopResources(in: resources.range, of: source) }
    }

    private mutating func addTexts(of directory: TIFFDirectory, in source: ByteSource) {
        guard spend(directory.entries.count) else { return }
        for entry in directory.entries {
            if let key = Self.exifTags[entry.number] {
                add(block(entry.range, of: source), as: key)
            } else if let key = Self.windowsTags[entry.number] {
                add(Self.text(utf16: block(entry.range, of: source), littleEndian: true).utf8, as: key)
            } else if entry.number == TIFFDirectory.Tag.copyright.rawValue {
                // A zero byte separates the photographer's copyright from the editor's.
                let parts = block(entry.range, of: source).split(
                    separator: 0, maxSplits: 1, omittingEmptySubsequences: false)
                add(parts.map(Self.text).filter { !$0.isEmpty }.joined(separator: "; ").utf8, as: .copyright)
            }
        }
    }

    /// Only a Photoshop file keeps its Exif and XMP here. Other formats have at most stale copies.
    mutating func addPhotoshopResources(
        in range: Range<Int>, of source: ByteSource, isWholeFile: Bool = false
    ) {
        for resource in PhotoshopResource.all(in: range, of: source) {
            guard spend(0) else { return }
            if resource.kind == .iptc { addIPTC(block(resource.body, of: source)) }
            if resource.kind == .iptcDigest { iptcDigest = block(resource.body, of: source) }
            if resource.kind == .exif, isWholeFile { addExif(in: resource.body, of: source) }
            if resource.kind == .xmp, isWholeFile { addXMP(in: resource.body, of: source) }
        }
    }

    mutating func addPhotoshopResources(_ bytes: [UInt8]) {
        bytes.withUnsafeBytes { addPhotoshopResources(in: 0..<$0.count, of: ByteSource(borrowing: $0)) }
    }

    /// Each data set is a marker byte, a record number, its own number, a length of two bytes, and the value.
    mutating func addIPTC(_ bytes: [UInt8]) {
        let applicationRecord = 2
        iptcBlocks.append(bytes)
        // A TIFF often has the same block twice, which must not name each creator twice.
        let known = Set(Self.iptcSets.values.filter { !self[$0].isEmpty })
        var position = 0
        while bytes.has("\u{1c}", at: position) {
            let length = bytes.integer(at: position + 3, size: 2)
            let key = Self.iptcSets[bytes.integer(at: position + 2)]
            if bytes.integer(at: position + 1) == applicationRecord, let key, !known.contains(key) {
                add(bytes.dropFirst(position + 5).prefix(length), as: key)
            }
            position += 5 + length
        }
    }
}
