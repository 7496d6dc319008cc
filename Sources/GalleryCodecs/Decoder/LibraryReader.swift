internal import CGalleryShims
import GalleryColor

/// Reads a format whose library takes the container as well as the pixels.
final class LibraryReader {
    private let codec: gb_codec
    private let title: String
    private let source: ByteSource
    private let splice: Splice?
    private let settings: gb_settings
    /// The session that read the header, kept for the first decode.
    private var unused: CodecSession?

    let header: ImageHeader
    let isAnimated: Bool
    /// Whether the latest decode gave pixels with alpha.
    private(set) var deliveredAlpha: Bool = false

    init(
        _ codec: gb_codec, title: String, source: ByteSource, limits: ImageLimits, splice: Splice? = nil,
        settings: gb_settings = gb_settings()
    ) throws(ImageError) {
        let session = try source.limitingReads(to: ImageLimits.metadataBytes) { () throws(ImageError) in
            try CodecSession(codec, title: title, source: source, splice: splice, settings: settings)
        }
        let picture = session.picture
        try limits.check(width: Int(picture.width), height: Int(picture.height))
        // A crop must not hide a picture that is past the limit.
        if picture.coded_width > 0 {
            try limits.check(width: Int(picture.coded_width), height: Int(picture.coded_height))
        }
        guard picture.profile_size <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        header = ImageHeader(
            width: Int(picture.width), height: Int(picture.height),
            orientation: Orientation(rawValue: Int(picture.orientation)) ?? .upright,
            color: session.color ?? .srgb)
        isAnimated = picture.is_animated
        self.codec = codec
        self.title = title
        self.source = source
        self.splice = splice
        self.settings = settings
        unused = session
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let session = if let unused = unused.take() { unused } else { try newSession() }
        let frame = session.picture.frame
        let area = PixelArea(
            x: Int(frame.x)..<Int(frame.x + frame.width), y: Int(frame.y)..<Int(frame.y + frame.height))
        defer { deliveredAlpha = session.picture.alpha != GB_OPAQUE }
        return try session.deliverRows(to: sink, covering: frame.width > 0 ? area : nil)
    }

    func newSession() throws(ImageError) -> CodecSession {
        let session = try CodecSession(
            codec, title: title, source: source, splice: splice, settings: settings)
        guard session.picture.width == header.width, session.picture.height == header.height else {
            throw ImageError(.unreadable, "the file changed while it was being read")
        }
        return session
    }
}
