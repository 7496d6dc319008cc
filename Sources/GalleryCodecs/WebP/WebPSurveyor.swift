internal import CGalleryShims
import GalleryColor

/// Surveys an opaque, lossy WebP, which must be decoded whole but need not be converted whole.
struct WebPSurveyor: Surveyor {
    /// The strongest loop filter that a survey skips, which saves a fifth of the time. The filter smooths
    /// block edges, which changes what clips, but up to this level it touches only steps of a few levels.
    private static let strongestSkippedFilter: Int = 7
    /// Memory for each pixel: luma and chroma, and libwebp's own rows.
    private static let bytesAPixel: Int = 2

    private let session: CodecSession
    private let picture: PlanarPicture
    private let host: any DecodingHost

    /// `chunk` is the VP8 chunk, with its name and size.
    init(source: ByteSource, chunk: Range<Int>, header: ImageHeader, host: any DecodingHost) throws {
        let pixelCount = header.area.pixelCount
        try Doubt.unless(Double(pixelCount) >= 4 * PlanarPicture.pixelsDrawn, else: "the picture is small")
        var settings = gb_settings()
        let filterLevel = VP8Header(source: source, chunk: chunk.dropFirst(8)).filterLevel
        settings.skips_loop_filter = (filterLevel ?? .max) <= Self.strongestSkippedFilter
        session = try CodecSession(
            gb_webp_codec(), title: "WebP", source: source, splice: Splice(chunk), settings: settings)
        try host.reserveMemory(bytes: Self.bytesAPixel * pixelCount + chunk.count)
        self.host = host
        var planes = gb_planes()
        try session.call { gb_webp_decode_planes($0, &planes) }
        picture = PlanarPicture(planes: planes, matrix: PlanarPicture.bt601(isFullRange: false), isWebP: true)
    }

    func read(_ surveys: [Survey]) throws -> [SurveyReport] {
        for survey in surveys { picture.serve(survey) }
        if let sink = host.picture { try picture.deliverPlanes(to: sink) }
        withExtendedLifetime(session) {}
        return surveys.map { _ in .truePixels }
    }
}
