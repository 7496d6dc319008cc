internal import CGalleryShims
import GalleryColor

struct PNGDecoder: FileDecoder {
    private let source: ByteSource
    private let structure: PNGStructure

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try PNGStructure(source: source, limits: limits)
    }

    var header: ImageHeader { structure.header }
    var animation: Extent? { structure.animation }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let frame = try PNGFrame(source: source, structure: structure)
        var settings = gb_settings()
        settings.is_from_xcode = structure.isFromXcode
        let session = try CodecSession(
            gb_png_codec(), title: "PNG", source: source, splice: frame.file, settings: settings)
        return try session.deliverRows(to: sink, covering: frame.area)
    }

    var fastReader: (any FastReader)? {
        structure.isFromXcode ? nil : PNGRowReader(source: source, structure: structure)
    }
}

extension ImageFormat {
    static let png = ImageFormat(
        id: "png", title: "PNG", extensions: ["png", "apng"], decoder: PNGDecoder.self,
        findMetadata: { $0.findInPNG($1) },
        matches: { $0.head.has("PNG", at: 1) && $0.head[0] & 0x7f == 9 })
}
