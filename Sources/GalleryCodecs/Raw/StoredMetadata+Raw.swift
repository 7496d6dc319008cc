import GalleryColor
import GallerySystem

/// Where each maker's raw files keep their metadata.
extension StoredMetadata {
    /// The tags of a CRW that are read.
    private enum CanonTag: Int {
        case makeAndModel = 0x080a
        case owner = 0x0810
        case colorSpace = 0x10b4
        case time = 0x180e
    }

    /// The offset of the field in a RAF's header that points to its JPEG.
    private static let fujiPreviewField: Int = 84
    /// How Canon and Nikon number Adobe RGB.
    private static let adobeRGBCode: Int = 2

    mutating func findInRaw(_ source: ByteSource) {
        let head = Signature(source: source).head
        if head.has("FUJIFILM") {
            findInJPEG(source, at: head.integer(at: Self.fujiPreviewField, size: 4))
        } else if head.has("ftyp", at: 4) {
            findInCR3(source)
        } else if head.has("HEAPCCDR", at: 6) {
            let start = head.integer(at: 2, size: 4, littleEndian: head.has("II"))
            addHeap(min(start, source.size)..<source.size, of: source, isLittleEndian: head.has("II"))
        } else {
            findInTIFF(source)
            let first = TIFFDirectory(source: source)
            if head.has("IIU"), let preview = first.entry(.panasonicPreview) {
                findInJPEG(source, at: preview.values)
            }
            if let note = first.directory(at: .exifDirectory)?.entry(.makerNote) {
                addNikonNote(note.range, of: source)
            }
        }
    }

    /// A NEF names its color space only in its maker note: a signature, a version and a TIFF structure.
    private mutating func addNikonNote(_ range: Range<Int>, of source: ByteSource) {
        guard source.bytes(in: range.prefix(6)).has("Nikon\0") else { return }
        let note = TIFFDirectory(source: source, range: range.dropFirst(10))
        if note[.nikonColorSpace] == Self.adobeRGBCode { isAdobeRGB = true }
    }

    /// Each of Exif's directories is a TIFF structure in a box of its own.
    private mutating func findInCR3(_ source: ByteSource) {
        findInBoxes(source)
        guard let movie = Box.topLevel(in: source).first(where: { $0.type == "moov" })?.body else { return }
        for (type, body) in Box.all(in: movie, of: source) where type == "uuid" {
            guard spend(0) else { return }
            for (type, tags) in Box.all(in: body.dropFirst(Self.uuidSize), of: source) {
                if type == "CMT1" || type == "CMT2" { addExif(in: tags, of: source) }
                guard type == "CMT3", spend(tags.count) else { continue }
                let note = TIFFDirectory(source: source, range: tags)
                if note[.canonColorSpace] == Self.adobeRGBCode { isAdobeRGB = true }
            }
        }
    }

    /// A CRW is nested heaps. Each ends in the offset of its table, whose entries are a tag, size and offset.
    private mutating func addHeap(
        _ heap: Range<Int>, of source: ByteSource, isLittleEndian: Bool, depth: Int = 0
    ) {
        let mostDepth = 8
        let entrySize = 10
        let inlineBit = 0x4000
        let heapTags = 0x2800..<0x3800
        func number(at offset: Int, size: Int) -> Int {
            source.bytes(at: offset, count: size).integer(at: 0, size: size, littleEndian: isLittleEndian)
        }
        let table = heap.lowerBound + number(at: heap.upperBound - 4, size: 4)
        for index in 0..<number(at: table, size: 2) {
            guard depth < mostDepth, spend(0) else { return }
            let entry = table + 2 + index * entrySize
            let tag = number(at: entry, size: 2)
            let start = heap.lowerBound + number(at: entry + 6, size: 4)
            let value =
                tag & inlineBit != 0
                ? entry + 2..<entry + entrySize : start..<start + number(at: entry + 2, size: 4)
            if heapTags.contains(tag) {
                addHeap(value, of: source, isLittleEndian: isLittleEndian, depth: depth + 1)
            }
            switch CanonTag(rawValue: tag & ~inlineBit) {
            case .makeAndModel:
                for (name, key) in zip(block(value, of: source).split(separator: 0), [Key.make, .model]) {
                    add(name, as: key)
                }
            case .owner: add(block(value, of: source), as: .artist)
            case .colorSpace: isAdobeRGB = number(at: value.lowerBound, size: 2) == Self.adobeRGBCode
            case .time:
                // The time is by the camera's own clock, and is zero if that was never set.
                let seconds = number(at: value.lowerBound, size: 4)
                if seconds > 0 { add(CivilTime.text(seconds: seconds).utf8, as: .taken) }
            case nil: break
            }
        }
    }
}
