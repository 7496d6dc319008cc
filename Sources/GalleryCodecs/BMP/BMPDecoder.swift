import GalleryColor

/// Reads BMP a row at a time. The format is too simple, and too loosely followed, to have a standard library.
struct BMPDecoder: FileDecoder {
    private let source: ByteSource
    private let bmp: BMPHeader
    /// An icon has alpha without declaring it, or else a mask of one bit per pixel after its rows.
    var isIcon: Bool = false

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        bmp = try BMPHeader(source: source, limits: limits)
    }

    var header: ImageHeader { bmp.image }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        func deliver(_ pixels: [SIMD4<UInt8>], row: Int) throws(ImageError) {
            let copy = Scratch(copying: pixels)
            let run = SampleRun(
                start: copy.start, count: pixels.count, layout: SampleLayout(model: .rgb, hasAlpha: true))
            try sink.add(run, at: RunPlacement(y: bmp.isTopDown ? row : header.height - 1 - row))
            withExtendedLifetime(copy) {}
        }
        if bmp.compression == .runsOfBytes || bmp.compression == .runsOfNibbles {
            var runs = BMPRuns(source: source, header: bmp)
            for row in 0..<header.height { try deliver(runs.nextRow(), row: row) }
            return .whole
        }
        // Some writers leave out the last row's padding.
        let lastRowSize = (header.width * bmp.bitsAPixel).dividedRoundingUp(by: 8)
        guard bmp.dataStart + (header.height - 1) * bmp.rowSize + lastRowSize <= source.size else {
            throw .cutShort("BMP")
        }
        var masks = bmp.masks
        if isIcon, bmp.bitsAPixel == 32 { masks.w = 0xff00_0000 }
        // Many writers declare alpha and leave it zero. Browsers then show the picture as opaque.
        if masks.w != 0,
            !(0..<header.height).contains(where: { values(inRow: $0).contains { $0 & masks.w != 0 } })
        {
            masks.w = 0
        }
        let channels = (0..<4).map { BitField(mask: masks[$0], absent: $0 == 3 ? 255 : 0) }
        for row in 0..<header.height {
            let values = values(inRow: row)
            var pixels =
                bmp.bitsAPixel <= 8
                ? values.map { bmp.palette[Int($0)] }
                : values.map { SIMD4(channels[0][$0], channels[1][$0], channels[2][$0], channels[3][$0]) }
            if isIcon, masks.w == 0 { try applyMask(to: &pixels, row: row) }
            try deliver(pixels, row: row)
        }
        return .whole
    }

    private func applyMask(to pixels: inout [SIMD4<UInt8>], row: Int) throws(ImageError) {
        let size = header.width.dividedRoundingUp(by: 32) * 4
        let mask = source.bytes(at: bmp.dataStart + header.height * bmp.rowSize + row * size, count: size)
        guard 8 * mask.count >= pixels.count else { throw .cutShort("ICO") }
        for x in pixels.indices where mask[x / 8] << (x % 8) >= 0x80 { pixels[x].w = 0 }
    }

    /// The bits of a row's pixels. Small pixels fill a byte from the top, and large ones are little-endian.
    private func values(inRow row: Int) -> [UInt32] {
        var bytes = source.bytes(at: bmp.dataStart + row * bmp.rowSize, count: bmp.rowSize)
        bytes += repeatElement(0, count: bmp.rowSize + 4 - bytes.count)
        let bits = bmp.bitsAPixel
        let mask = UInt32.max >> (32 - bits)
        return bytes.withUnsafeBytes { bytes in
            (0..<header.width).map { x in
                let word = UInt32(
                    littleEndian: bytes.loadUnaligned(fromByteOffset: x * bits / 8, as: UInt32.self))
                return (word >> (bits < 8 ? 8 - bits - x * bits % 8 : 0)) & mask
            }
        }
    }
}

/// One channel of a pixel, stretched to 8 bits.
private struct BitField {
    /// Bits beyond this many make no difference to an 8-bit level.
    private static let mostBits: Int = 12

    private let shift: UInt32
    private let mask: UInt32
    private let levels: [UInt8]

    init(mask whole: UInt32, absent: UInt8) {
        let top = UInt32.bitWidth - whole.leadingZeroBitCount
        let shift = UInt32(whole == 0 ? 0 : max(whole.trailingZeroBitCount, top - Self.mostBits))
        let mask = whole >> shift
        self.shift = shift
        self.mask = mask
        levels = mask == 0 ? [absent] : (0...mask).map { UInt8(($0 * 255 + mask / 2) / mask) }
    }

    subscript(pixel: UInt32) -> UInt8 { levels[Int((pixel >> shift) & mask)] }
}

extension ImageFormat {
    static let bmp = ImageFormat(
        id: "bmp", title: "BMP", extensions: ["bmp", "dib"], decoder: BMPDecoder.self
    ) {
        $0.head.has("BM") && $0.head.has("\0\0\0", at: 15)
    }
}
