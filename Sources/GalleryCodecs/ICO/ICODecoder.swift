import GalleryColor

/// Reads the entry of an icon that browsers pick: the largest, and then the one with the most bits per pixel.
struct ICODecoder: FileDecoder {
    private static let directorySize: Int = 6
    private static let entrySize: Int = 16
    /// Bounds an entry's data. The directory allows 256 pixels a side, and a few have 2 or 4 times that.
    private static let mostBytes: Int = 16 << 20
    private static let bitmapFileHeaderSize: Int = 14

    private let picture: any ImageDecoder

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        let count = source.bytes(at: 4, count: 2).integer(at: 0, size: 2, littleEndian: true)
        let entries = (0..<count).map {
            source.bytes(at: Self.directorySize + $0 * Self.entrySize, count: Self.entrySize)
        }
        guard entries.last?.count == Self.entrySize,
            let best = entries.max(by: { Self.rank($0) < Self.rank($1) })
        else { throw .cutShort("ICO") }
        let size = best.integer(at: 8, size: 4, littleEndian: true)
        guard size <= Self.mostBytes else {
            throw ImageError(.tooLarge, "its entry is larger than the limit of 16 MiB")
        }
        let bytes = source.bytes(at: best.integer(at: 12, size: 4, littleEndian: true), count: size)
        guard bytes.count == size else { throw .cutShort("ICO") }
        if bytes.has(PNGStructure.signature) {
            picture = try PNGDecoder(source: ByteSource(copying: bytes, within: source), limits: limits)
        } else {
            var bitmap = try BMPDecoder(
                source: ByteSource(copying: Self.file(ofBitmap: bytes), within: source), limits: limits)
            bitmap.isIcon = true
            picture = bitmap
        }
    }

    var header: ImageHeader { picture.header }
    var fastReader: (any FastReader)? { picture.fastReader }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent { try picture.decode(into: sink) }

    /// In a side or a color count, 0 stands for 256. Old writers give the color count in place of the depth.
    private static func rank(_ entry: [UInt8]) -> (area: Int, depth: Int) {
        let fields = entry.prefix(3).map { $0 == 0 ? 256 : Int($0) }
        let depth = entry.integer(at: 6, size: 2, littleEndian: true)
        return (fields[0] * fields[1], depth > 0 ? depth : Int.bitWidth - (fields[2] - 1).leadingZeroBitCount)
    }

    /// Makes a BMP file of an entry, which lacks the file header and counts the mask's rows in its height.
    private static func file(ofBitmap entry: [UInt8]) throws(ImageError) -> [UInt8] {
        func field(_ offset: Int, _ size: Int = 4) -> Int {
            entry.integer(at: offset, size: size, littleEndian: true)
        }
        let headerSize = field(0)
        let height = field(8)
        let depth = field(14, 2)
        let compression = field(16)
        let usedColors = field(32)
        guard entry.count >= 40, headerSize >= 40 else {
            throw .damaged("ICO", "its entry is neither a PNG nor a bitmap")
        }
        let colors = usedColors == 0 && depth <= 8 ? 1 << depth : usedColors
        let masks = compression == BMPHeader.Compression.bitFields.rawValue && headerSize == 40 ? 3 : 0
        let dataStart = bitmapFileHeaderSize + headerSize + 4 * (colors + masks)
        var file = Array("BM".utf8) + [UInt8](repeating: 0, count: 8)
        file += [UInt8](bigEndian: dataStart).reversed()
        file += entry[..<8]
        file += [UInt8](bigEndian: height / 2).reversed()
        return file + entry[12...]
    }
}

extension ImageFormat {
    static let icon = ImageFormat(
        id: "ico", title: "ICO", extensions: ["ico"], isDefault: false, decoder: ICODecoder.self
    ) {
        $0.head.has("\0\0\u{1}\0") && $0.head.integer(at: 4) > 0 && $0.head.has("\0", at: 5)
    }
}
