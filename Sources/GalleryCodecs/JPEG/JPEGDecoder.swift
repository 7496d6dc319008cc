internal import CGalleryShims
import GalleryColor

struct JPEGDecoder: FileDecoder {
    /// With fewer pixels, a sample would take so many of the MCUs that libjpeg decodes them all sooner.
    private static let leastSurveyed: Int = 75_000

    private let source: ByteSource
    private let structure: JPEGStructure
    private var shrink: Int = 1

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try JPEGStructure(source: source, limits: limits)
    }

    var header: ImageHeader {
        var header = structure.header
        header.width = header.width.dividedRoundingUp(by: shrink)
        header.height = header.height.dividedRoundingUp(by: shrink)
        return header
    }

    /// Nil unless the size divides evenly, since libjpeg would average in the padding beyond the edge.
    func shrunk(by factor: Int) -> (any ImageDecoder)? {
        let frame = structure.frame
        let across = frame.components.map(\.across).max() ?? 1
        let down = frame.components.map(\.down).max() ?? 1
        // Chroma that is subsampled more in one direction stays so, and its boxes are that much longer.
        let box = factor &* SIMD2(across, down) / max(min(across, down), 1)
        guard frame.width.isMultiple(of: box.x), frame.height.isMultiple(of: box.y) else { return nil }
        var decoder = self
        decoder.shrink = factor
        return decoder
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        var settings = gb_settings()
        settings.shrink = Int32(shrink)
        let session = try CodecSession(
            gb_jpeg_codec(), title: "JPEG", source: source, splice: Splice(0..<structure.end),
            settings: settings)
        guard session.picture.width == structure.frame.width, session.picture.height == structure.frame.height
        else {
            throw .damaged("JPEG", "its frame headers disagree")
        }
        return try session.deliverRows(to: sink)
    }

    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? {
        try Doubt.unless(header.area.pixelCount >= Self.leastSurveyed, else: "the picture is small")
        let coding = try JPEGCoding(source: source, structure: structure)
        guard structure.frame.isProgressive else {
            return BaselineSurveyor(source: source, coding: coding, host: host)
        }
        try Doubt.unless(structure.endMarker != nil, else: "the file has no end")
        // Delivering planes holds every scan in memory at once, each with room to grow.
        try host.reserveMemory(
            bytes: coding.progressiveWorkingBytes + (host.picture == nil ? 0 : 2 * structure.end))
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
