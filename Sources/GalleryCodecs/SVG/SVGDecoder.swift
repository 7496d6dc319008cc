import GalleryColor
import GallerySystem

/// Draws SVG and SVGZ with `rsvg-convert`.
///
/// A few bytes can ask librsvg for hours or gigabytes, so it runs in a process of its own. The drawing comes
/// on standard input and has no base URL, so librsvg reads no other file or URL. It never runs script.
struct SVGDecoder: FileDecoder {
    fileprivate static let program: String = "rsvg-convert"
    private static let mostBytes: Int = ImageLimits.metadataBytes
    /// The root element must start within this many bytes.
    private static let longestProlog: Int = 1 << 20
    private static let gzipSignature: String = "\u{1f}\u{8b}"
    private static let longestMeasuredSide: Double = 1024
    /// The memory limit for a small picture. A large one gets more memory and time, to hold and send pixels.
    private static let memoryBytes: Int = 512 << 20
    private static let pixelsASecond: Int = 8_000_000
    /// Memory for each pixel: the picture, and a few layers for groups and filters.
    private static let bytesAPixel: Int = 16

    private(set) var header: ImageHeader
    private var drawing: Drawing
    private let clock: DrawingClock
    private let source: ByteSource
    private let limits: ImageLimits

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        guard let bytes = Self.text(of: source, limit: Self.mostBytes) else {
            throw .damaged("SVG", "it cannot be decompressed")
        }
        guard max(source.size, bytes.count) <= Self.mostBytes else {
            throw ImageError(.tooLarge, "the drawing is larger than the limit of \(Self.mostBytes >> 20) MiB")
        }
        clock = DrawingClock(cancellation: source.cancellation)
        drawing = try Drawing(bytes, clock: clock)
        self.source = source
        self.limits = limits
        let longer = drawing.size.max()
        let measured = (drawing.size / longer * min(longer, Self.longestMeasuredSide)).rounded(
            .toNearestOrAwayFromZero)
        header = ImageHeader(
            width: max(Int(measured.x), 1), height: max(Int(measured.y), 1), drawingSize: drawing.size)
        try limits.check(width: header.width, height: header.height)
    }

    func drawn(at size: SIMD2<Int>) throws(ImageError) -> (any ImageDecoder)? {
        try limits.check(width: size.x, height: size.y)
        var decoder = self
        decoder.header.width = size.x
        decoder.header.height = size.y
        return decoder
    }

    func convertingPictures(with convert: PictureConverter) throws(ImageError) -> (any ImageDecoder)? {
        var decoder = self
        try decoder.drawing.convertPictures(within: limits, with: convert, clock: clock)
        return decoder
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let pixels = header.area.pixelCount + drawing.embeddedPixels
        try sink.reserveMemory(bytes: pixels * Self.bytesAPixel)
        let png = try draw(
            seconds: DrawingClock.seconds + pixels / Self.pixelsASecond,
            memoryBytes: Self.memoryBytes + pixels * Self.bytesAPixel)
        let picture = try PNGDecoder(source: ByteSource(copying: png, within: source), limits: limits)
        guard picture.header.area == header.area, try picture.decode(into: sink) == .whole else {
            throw .unsupported("SVG", "\(Self.program) did not draw all of it")
        }
        return .whole
    }

    private func draw(seconds: Int, memoryBytes: Int) throws(ImageError) -> [UInt8] {
        // Without `--unlimited`, an embedded picture of over 10 MB is an error. The language is fixed, so
        // that the result does not depend on the machine's locale.
        var arguments = [
            "--unlimited", "--accept-language=en-US,en", "--width=\(header.width)",
            "--height=\(header.height)",
        ]
        if let background = drawing.background { arguments.append("--background-color=\(background)") }
        let ending = try ChildProcess(Self.program, arguments: arguments).run(
            input: drawing.markup, seconds: seconds, memoryBytes: memoryBytes,
            cancellation: source.cancellation)
        switch ending {
        case .succeeded(let png): return png
        case .timedOut: throw DrawingClock.pastTime(seconds: seconds)
        case .crashed: throw Self.pastMemory(bytes: memoryBytes)
        case .failed(let complaint): throw error(for: complaint, memoryBytes: memoryBytes)
        }
    }

    /// `rsvg-convert` has one exit status for all failures, so only its message tells them apart.
    private func error(for complaint: String, memoryBytes: Int) -> ImageError {
        let line = complaint.split(separator: "\n").joined(separator: " ")
        let mentions = Array(line.lowercased().utf8).mentions
        if mentions("memory") || mentions("overflowed") { return Self.pastMemory(bytes: memoryBytes) }
        if mentions("exceeded") || mentions("more than") { return ImageError(.tooLarge, line) }
        if mentions("thread pool") || mentions("creating thread") {
            return ImageError(.outOfResources, "no thread is free to draw it")
        }
        if mentions("accept-language") || mentions("shared libraries") {
            return ImageError(
                .missingLibrary, "cannot read SVG: it takes \(Self.program) 2.52 or later (\(line))")
        }
        if let background = drawing.background, mentions("css color") {
            return .notDrawn("the background \(background)")
        }
        return .damaged("SVG", line)
    }

    private static func pastMemory(bytes: Int) -> ImageError {
        ImageError(
            .tooLarge,
            "drawing it takes more memory than the limit of \(bytes >> 20) MiB, or it is nested too deeply")
    }

    /// The file's bytes, decompressed if it is gzip. Reading stops soon after `limit` bytes.
    private static func text(of source: ByteSource, limit: Int) -> [UInt8]? {
        guard source.bytes(at: 0, count: 2).has(gzipSignature) else {
            return source.bytes(at: 0, count: limit)
        }
        return Inflater.contents(of: source.bytes(at: 0, count: 2 * limit)[...], limit: limit, isGzip: true)
    }

    /// Whether the first element, after any comments and declarations, is `svg`.
    static func matches(_ signature: Signature) -> Bool {
        guard signature.isMarkup || signature.head.has(gzipSignature),
            let start = text(of: signature.source, limit: longestProlog)
        else { return false }
        // Without its zeros, UTF-16 reads as ASCII does.
        let bytes = start.filter { $0 != 0 }
        var isInComment = false
        for index in bytes.indices {
            if isInComment {
                isInComment = bytes[index] != UInt8(ascii: ">") || !bytes.has("-->", at: index - 2)
            } else if bytes[index] == UInt8(ascii: "<") {
                isInComment = bytes.has("<!--", at: index)
                if bytes.has("<!DOCTYPE svg", at: index) { return true }
                if bytes.has("<!DOCTYPE html", at: index) || bytes.has("<!doctype html", at: index) {
                    return false
                }
                if !bytes.has("<!", at: index), !bytes.has("<?", at: index) {
                    let name = bytes[(index + 1)...].prefix {
                        $0 > UInt8(ascii: " ") && !"/>".utf8.contains($0)
                    }
                    return String(decoding: name, as: UTF8.self).localName == "svg"
                }
            }
        }
        return false
    }
}

extension ImageFormat {
    static let svg = ImageFormat(
        id: "svg", title: "SVG", extensions: ["svg", "svgz"], library: .rsvg, isDefault: false,
        decoder: SVGDecoder.self, matches: { SVGDecoder.matches($0) })
}

extension OptionalLibrary {
    /// Draws SVG.
    package static let rsvg = OptionalLibrary(program: SVGDecoder.program, runtime: "librsvg2-bin")
}
