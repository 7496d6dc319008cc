import GalleryColor

/// The headers and the palette of a BMP file, in any version from OS/2's to Windows' fifth.
struct BMPHeader {
    enum Compression: Int {
        case none = 0
        case runsOfBytes, runsOfNibbles, bitFields
        case bitFieldsWithAlpha = 6
    }

    private static let fileHeaderSize: Int = 14
    /// The size of the second header identifies its version.
    private static let firstOS2Size: Int = 12
    private static let secondOS2Sizes: [Int] = [16, 64]
    private static let windowsSizes: [Int] = [40, 52, 56, 108, 124]

    private(set) var image: ImageHeader
    let isTopDown: Bool
    let bitsAPixel: Int
    let compression: Compression
    let dataStart: Int
    /// Which bits of a pixel hold red, green, blue and alpha.
    private(set) var masks: SIMD4<UInt32> = .zero
    /// 256 opaque colors. Entries that the file lacks are black.
    private(set) var palette: [SIMD4<UInt8>] = []

    /// Rows are padded to four bytes.
    var rowSize: Int { (image.width * bitsAPixel).dividedRoundingUp(by: 32) * 4 }

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        let head = source.bytes(at: 0, count: Self.fileHeaderSize + 124)
        let size = head.integer(at: Self.fileHeaderSize, size: 4, littleEndian: true)
        let isWindows = Self.windowsSizes.contains(size)
        let isShort = size == Self.firstOS2Size
        guard isWindows || isShort || Self.secondOS2Sizes.contains(size) else {
            throw .damaged("BMP", "its header has the unknown size of \(size) bytes")
        }
        guard head.count >= Self.fileHeaderSize + size else { throw .cutShort("BMP") }
        /// A field of the second header, or 0 if this version ends before it.
        func field(_ offset: Int, _ length: Int = 4) -> Int {
            offset < size
                ? head.integer(at: Self.fileHeaderSize + offset, size: length, littleEndian: true) : 0
        }
        let width = isShort ? field(4, 2) : Int(Int32(truncatingIfNeeded: field(4)))
        let height = isShort ? field(6, 2) : Int(Int32(truncatingIfNeeded: field(8)))
        try limits.check(width: width, height: abs(height))
        image = ImageHeader(width: width, height: abs(height))
        isTopDown = height < 0
        bitsAPixel = field(isShort ? 10 : 14, 2)
        dataStart = head.integer(at: 10, size: 4, littleEndian: true)
        // In OS/2 files, compression codes above 2 have other meanings.
        guard let compression = Compression(rawValue: field(16)), isWindows || field(16) <= 2 else {
            throw ImageError(.unsupported, "BMP with compression \(field(16)) is not read; convert it to PNG")
        }
        self.compression = compression
        guard depths.contains(bitsAPixel) else {
            throw ImageError(
                .unsupported, "BMP with \(bitsAPixel) bits a pixel and compression \(field(16)) is not read")
        }
        guard dataStart >= Self.fileHeaderSize + size else {
            throw .damaged("BMP", "its pixels start inside its header")
        }

        readMasks(head: head, hasAlphaField: isWindows && size >= 56)
        let table = source.bytes(in: (Self.fileHeaderSize + size..<dataStart).prefix(4 * 256))
        let entrySize = isShort ? 3 : 4
        palette = stride(from: 0, to: 256 * entrySize, by: entrySize).map { start in
            start + 3 <= table.count
                ? SIMD4(table[start + 2], table[start + 1], table[start], 255) : SIMD4(0, 0, 0, 255)
        }
        guard bitsAPixel > 8 || table.count >= 3 else { throw .damaged("BMP", "it has no palette") }
        if size == 124 {
            try readProfile(kind: field(56), offset: field(112), size: field(116), source: source)
        }
    }

    private var depths: [Int] {
        switch compression {
        case .none: [1, 2, 4, 8, 16, 24, 32]
        case .runsOfBytes: [8]
        case .runsOfNibbles: [4]
        case .bitFields, .bitFieldsWithAlpha: [16, 32]
        }
    }

    /// The masks follow the 40-byte header, whether or not they are part of a longer one.
    private mutating func readMasks(head: [UInt8], hasAlphaField: Bool) {
        let stated = SIMD4(
            (0..<4).map {
                UInt32(head.integer(at: Self.fileHeaderSize + 40 + 4 * $0, size: 4, littleEndian: true))
            })
        if compression == .bitFields || compression == .bitFieldsWithAlpha {
            masks = stated
            if !hasAlphaField, compression == .bitFields { masks.w = 0 }
        } else if bitsAPixel == 16 {
            masks = SIMD4(0x7c00, 0x3e0, 0x1f, 0)
        } else {
            masks = SIMD4(
                0xff_0000, 0xff00, 0xff, hasAlphaField && bitsAPixel == 32 ? stated.w & 0xff00_0000 : 0)
        }
    }

    private mutating func readProfile(kind: Int, offset: Int, size: Int, source: ByteSource)
        throws(ImageError)
    {
        let name = [UInt8](bigEndian: kind)
        if name.has("LINK") { image.warnings.append(.ignoredProfile(because: "it is in another file")) }
        guard name.has("MBED") else { return }
        guard size <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        guard Self.fileHeaderSize + offset + size <= source.size else { throw .cutShort("BMP") }
        image.color = .profile(source.bytes(at: Self.fileHeaderSize + offset, count: size))
    }
}
