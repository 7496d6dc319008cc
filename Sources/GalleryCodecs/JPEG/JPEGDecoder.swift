internal import CGalleryShims
import GalleryColor

struct JPEGDecoder: ImageDecoder {
    private let source: ByteSource
    private let structure: JPEGStructure

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try JPEGStructure(source: source, limits: limits)
    }

    var header: ImageHeader { structure.header }

    func decode(into sink: any PixelSink, shrink: Int) throws(ImageError) -> Extent {
        var settings = gb_settings()
        settings.shrink = Int32(shrink)
        let session = try CodecSession(
            gb_jpeg_codec(), title: "JPEG", source: source, splice: Splice(0..<structure.end),
            settings: settings)
        guard session.picture.width == header.width, session.picture.height == header.height else {
            throw .damaged("JPEG", "its frame headers disagree")
        }
        return try session.deliverRows(to: sink)
    }

    func makeSurveyor(for host: any DecodingHost) throws -> any Surveyor {
        try Doubt.unless(BlockMeans.canStandIn(for: header), else: "the picture is small or narrow")
        let coding = try JPEGCoding(source: source, structure: structure)
        guard structure.frame.isProgressive else { return BaselineSurveyor(source: source, coding: coding) }
        try Doubt.unless(structure.endMarker != nil, else: "the file has no end")
        try host.reserveMemory(bytes: coding.progressiveWorkingBytes)
        return try ProgressiveSurveyor(source: source, coding: coding, host: host)
    }
}

extension ImageFormat {
    static let jpeg = ImageFormat(
        id: "jpeg", title: "JPEG", extensions: ["jpg", "jpeg", "jpe", "jfif", "mpo"],
        decoder: JPEGDecoder.self,
        findMetadata: { $0.findInJPEG($1) },
        matches: { $0.head.has("\u{ff}\u{d8}\u{ff}") })
}
