internal import CGalleryShims
import GalleryColor

struct PNGDecoder: ImageDecoder {
    private let source: ByteSource
    private let structure: PNGStructure

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try PNGStructure(source: source, limits: limits)
    }

    var header: ImageHeader { structure.header }

    func decode(into sink: any PixelSink, shrink: Int) throws(ImageError) -> Extent {
        let frame = try PNGFrame(source: source, structure: structure)
        let session = try CodecSession(gb_png_codec(), title: "PNG", source: source, splice: frame.file)
        return try session.deliverRows(to: sink, covering: frame.area)
    }

    func decodeQuickly(into sink: any PixelSink) throws {
        try PNGRowReader(source: source, structure: structure).deliverRows(to: sink)
    }
}

extension ImageFormat {
    static let png = ImageFormat(
        id: "png", title: "PNG", extensions: ["png", "apng"], decoder: PNGDecoder.self,
        findMetadata: { $0.findInPNG($1) },
        matches: { $0.head.has("PNG", at: 1) && $0.head[0] & 0x7f == 9 })
}
