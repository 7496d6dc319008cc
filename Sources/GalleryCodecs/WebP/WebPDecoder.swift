internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads WebP's container here, because libwebp's decoder takes neither animations nor metadata.
struct WebPDecoder: FileDecoder {
    /// The bit in an extended file's flags that says that it has Exif.
    private static let exifFlag: Int = 0x08

    private let source: ByteSource
    private let frameData: Range<Int>
    private let frameSize: (width: Int, height: Int)
    private var origin: (x: Int, y: Int) = (0, 0)
    private(set) var header = ImageHeader(width: 0, height: 0, planeFormat: PlaneFormat())

    private(set) var animation: Extent?

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        func number(at offset: Int, size: Int) -> Int {
            source.bytes(at: offset, count: size).integer(at: 0, size: size, littleEndian: true)
        }
        let statedEnd = 8 + number(at: 4, size: 4)
        let container = Self.chunks(in: 12..<max(12, min(statedEnd, source.size)), of: source)
        let extent = Self.extent(ofChunksBefore: statedEnd, in: source)
        var frame = container
        if let animated = container["ANMF"], animated.count >= 16 {
            origin = (
                2 * number(at: animated.lowerBound, size: 3), 2 * number(at: animated.lowerBound + 3, size: 3)
            )
            frame = Self.chunks(in: animated.dropFirst(16), of: source)
            animation = extent
        }
        guard let pixels = frame["VP8 "] ?? frame["VP8L"], pixels.upperBound <= source.size else {
            throw statedEnd > source.size ? .cutShort("WebP") : .damaged("WebP", "it holds no picture")
        }
        if extent == .cut {
            // Metadata comes last. An animation's first frame can do without it, unless Exif might rotate it.
            let flags = container["VP8X"].map { number(at: $0.lowerBound, size: 1) } ?? 0
            let lacksExif = flags & Self.exifFlag != 0 && container["EXIF"]?.upperBound ?? .max > source.size
            if lacksExif || (animation == nil && statedEnd > source.size) { throw .cutShort("WebP") }
        }
        self.source = source
        frameData = min(frame["ALPH"]?.lowerBound ?? .max, pixels.lowerBound) - 8..<pixels.upperBound
        let session = try CodecSession(
            gb_webp_codec(), title: "WebP", source: source, splice: Splice(frameData))
        frameSize = (Int(session.picture.width), Int(session.picture.height))
        header.width = frameSize.width
        header.height = frameSize.height
        if let canvas = container["VP8X"] {
            header.width = 1 + number(at: canvas.lowerBound + 4, size: 3)
            header.height = 1 + number(at: canvas.lowerBound + 7, size: 3)
        }
        try limits.check(width: header.width, height: header.height)
        guard area.x.upperBound <= header.width, area.y.upperBound <= header.height,
            container["ANMF"] != nil || (area.x.count, area.y.count) == (header.width, header.height)
        else { throw .damaged("WebP", "its picture does not fit its canvas") }
        if let profile = container["ICCP"] {
            guard profile.count <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
            header.color = .profile(source.bytes(in: profile))
        }
        header.orientation =
            container["EXIF"].flatMap { TIFFDirectory(source: source, range: $0).orientation } ?? .upright
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let session = try CodecSession(
            gb_webp_codec(), title: "WebP", source: source, splice: Splice(frameData))
        guard session.picture.width == frameSize.width, session.picture.height == frameSize.height else {
            throw ImageError(.unreadable, "the file changed while it was being read")
        }
        return try session.deliverRows(to: sink, covering: area)
    }

    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? {
        try Doubt.unless(area == header.area, else: "the frame leaves part of the canvas clear")
        try Doubt.unless(
            source.bytes(in: frameData.prefix(4)).has("VP8 "), else: "it is lossless or has alpha")
        return try WebPSurveyor(source: source, chunk: frameData, header: header, host: host)
    }

    /// Where the first frame lies on the canvas.
    private var area: PixelArea {
        PixelArea(x: origin.x..<origin.x + frameSize.width, y: origin.y..<origin.y + frameSize.height)
    }

    /// Whether the chunks reach the end that the header gives. Zeros in place of a name end them early.
    private static func extent(ofChunksBefore end: Int, in source: ByteSource) -> Extent {
        var position = 12
        while position + 8 <= end, case let head = source.bytes(at: position, count: 8),
            head.integer(at: 0) != 0
        {
            position += 8 + head.integer(at: 4, size: 4, littleEndian: true)
            if position > source.size { return .cut }
            position += position % 2
        }
        return position + 8 > end ? .whole : .cut
    }

    /// The body of the first chunk of each type that matters.
    static func chunks(in range: Range<Int>, of source: ByteSource) -> [String: Range<Int>] {
        let known: Set<String> = ["VP8 ", "VP8L", "VP8X", "ALPH", "ANMF", "ICCP", "EXIF", "XMP "]
        var found: [String: Range<Int>] = [:]
        var position: Int = range.lowerBound
        while position + 8 <= range.upperBound {
            let head = source.bytes(at: position, count: 8)
            guard head.count == 8, head[0] != 0 else { break }
            let type = String(decoding: head[..<4], as: UTF8.self)
            let size = head.integer(at: 4, size: 4, littleEndian: true)
            if known.contains(type), found[type] == nil { found[type] = position + 8..<position + 8 + size }
            position += 8 + size + size & 1
        }
        return found
    }
}

extension ImageFormat {
    static let webP = ImageFormat(
        id: "webp", title: "WebP", extensions: ["webp"], library: .webP, decoder: WebPDecoder.self,
        findMetadata: { $0.findInWebP($1) },
        matches: { $0.head.has("RIFF") && $0.head.has("WEBP", at: 8) })
}

extension OptionalLibrary {
    /// Reads WebP.
    package static let webP = OptionalLibrary("libwebp", runtime: "libwebp7", headers: "libwebp-dev") {
        gb_webp_load().rawValue
    }
}
