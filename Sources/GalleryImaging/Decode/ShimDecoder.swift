internal import CGalleryShims
import GalleryColor

/// A decoder for the formats whose library reads the container as well as the pixels.
struct ShimDecoder: ImageDecoder {
    private let session: CodecSession
    let header: ImageHeader
    /// Opens a codec that gives the same pixels sooner, but not in their places.
    private var openShortcut: (() throws(ImageError) -> CodecSession)?

    static func avif(source: ByteSource, limits: ImageLimits) throws(ImageError) -> ShimDecoder {
        try ShimDecoder(gb_avif_codec(), title: "AVIF", source: source, limits: limits)
    }

    static func heic(source: ByteSource, limits: ImageLimits) throws(ImageError) -> ShimDecoder {
        var decoder = try ShimDecoder(gb_heif_codec(), title: "HEIC", source: source, limits: limits)
        decoder.openShortcut = { () throws(ImageError) in
            try CodecSession(gb_heif_unturned_codec(), title: "HEIC", source: source)
        }
        return decoder
    }

    static func gif(source: ByteSource, limits: ImageLimits) throws(ImageError) -> ShimDecoder {
        try ShimDecoder(gb_gif_codec(), title: "GIF", source: source, limits: limits)
    }

    init(
        _ codec: gb_codec, title: String, source: ByteSource, limits: ImageLimits, splice: Splice? = nil,
        settings: gb_settings = gb_settings()
    ) throws(ImageError) {
        session = try source.limitingReads(to: ImageLimits.metadataBytes) { () throws(ImageError) in
            try CodecSession(codec, title: title, source: source, splice: splice, settings: settings)
        }
        let picture = session.picture
        try limits.check(width: Int(picture.width), height: Int(picture.height))
        guard picture.profile_size <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        header = ImageHeader(
            width: Int(picture.width), height: Int(picture.height),
            orientation: Orientation(rawValue: Int(picture.orientation)) ?? .upright,
            color: session.color ?? .srgb)
    }

    func decode(into pipeline: RowPipeline, shrink: Int) throws(ImageError) -> Extent {
        let frame = session.picture.frame
        let area = PixelArea(
            x: Int(frame.x)..<Int(frame.x + frame.width), y: Int(frame.y)..<Int(frame.y + frame.height))
        return try session.deliverRows(to: pipeline, covering: frame.width > 0 ? area : nil)
    }

    func measureQuickly(_ job: MeasuringJob) throws -> Reading {
        guard job.allowsEstimate, let shortcut = try openShortcut?() else { throw Doubt() }
        return try job.read { try shortcut.deliverRows(to: $0) }
    }
}
