internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads the common kinds of PNG several times faster than libpng, to the same samples and with the same
/// checksums: 8 bits, not interlaced, and gray, RGB or a palette.
struct PNGRowReader: FastReader {
    /// Rows are inflated this many bytes at a time, to stay in the processor's cache until they are summed.
    private static let stripBytes: Int = 1 << 18
    /// The widest pictures get fewer rows than unfilter fastest, so that memory stays under 64 MB.
    private static let mostStripBytes: Int = 32 << 20

    let source: ByteSource
    let structure: PNGStructure
    var kernels: Kernels = .fastest
    var usesISAL: Bool = OptionalLibrary.isal.isAvailable

    func deliverRows(to sink: any PixelSink) throws {
        let width = structure.header.width
        let height = structure.header.height
        let (layout, palette) = try samples()
        let pixelBytes = palette == nil ? layout.channels : 1
        let stride = 1 + width * pixelBytes
        let bestRows = max(Self.stripBytes / stride / GB_UNFILTER_ROWS, 1) * GB_UNFILTER_ROWS
        let stripRows = min(height, bestRows, Self.mostStripBytes / stride)
        try sink.reserveMemory(bytes: stripRows * stride)
        // The first row of the strip is the finished row above it.
        let strip = Scratch<UInt8>(capacity: (1 + stripRows) * stride + GB_UNFILTER_SLACK)
        let expanded = Scratch<UInt32>(capacity: palette == nil ? 0 : width)
        defer { withExtendedLifetime((strip, expanded)) {} }
        let rows = strip.start + stride
        var data = try PNGDataStream(source: source, first: structure.firstData, usesISAL: usesISAL)

        for top in Swift.stride(from: 0, to: height, by: stripRows) {
            let count = min(stripRows, height - top)
            try data.read(count * stride, into: rows)
            try Doubt.unless(
                gb_unfilter(rows, count, stride - 1, pixelBytes, kernels == .portable),
                else: "a row has an invalid filter")
            for row in 0..<count {
                let samples = rows + row * stride + 1
                palette?.withUnsafeBufferPointer { colors in
                    for x in 0..<width { expanded.start[x] = colors[Int(samples[x])] }
                }
                let pixels = palette == nil ? UnsafeRawPointer(samples) : UnsafeRawPointer(expanded.start)
                try sink.add(
                    SampleRun(start: pixels, count: width, layout: layout), at: RunPlacement(y: top + row))
            }
            strip.start.update(from: rows + (count - 1) * stride, count: stride)
        }
        try data.finish()
    }

    /// The layout of the delivered rows, and for indexed color the 256 RGBA values that make them.
    private func samples() throws(Doubt) -> (SampleLayout, palette: [UInt32]?) {
        let depth = structure.fields[8]
        let type = structure.fields[9]
        let methods = structure.fields[10...]
        try Doubt.unless(
            depth == 8 && methods == [0, 0, 0] && structure.separateFrame == nil,
            else: "it is not a plain 8-bit picture")
        let colorChunk = structure.chunks["PLTE"]
        let alphaChunk = structure.chunks["tRNS"]
        guard type == 3 else {
            try Doubt.unless(
                [0, 2, 4, 6].contains(type) && colorChunk == nil && alphaChunk == nil,
                else: "it has a needless palette or a transparent color")
            return (SampleLayout(model: type & 2 == 0 ? .gray : .rgb, hasAlpha: type & 4 != 0), nil)
        }
        guard let colorChunk, (3...768).contains(colorChunk.body.count),
            colorChunk.body.count.isMultiple(of: 3),
            (alphaChunk?.body.count ?? 0) <= colorChunk.body.count / 3,
            let colors = colorChunk.contents(in: source),
            let alphas = alphaChunk == nil ? [] : alphaChunk?.contents(in: source)
        else { throw Doubt("its palette is malformed") }
        let palette: [UInt32] = (0..<256).map { index in
            let alpha = index < alphas.count ? UInt32(alphas[index]) : 255
            return (UInt32(colors.integer(at: 3 * index, size: 3, littleEndian: true)) | alpha << 24)
                .littleEndian
        }
        return (SampleLayout(model: .rgb, hasAlpha: true), palette)
    }
}
