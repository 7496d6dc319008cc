internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Draws SVG and SVGZ through librsvg.
struct SVGDecoder: LibraryDecoder {
    private static let mostBytes: Int = ImageLimits.metadataBytes
    /// The root element must start within so many bytes.
    private static let longestProlog: Int = 1 << 20
    private static let gzipSignature: String = "\u{1f}\u{8b}"

    let library: LibraryReader
    private let text: ByteSource
    private let limits: ImageLimits

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        guard let bytes = Self.text(of: source, limit: Self.mostBytes) else {
            throw .damaged("SVG", "it cannot be decompressed")
        }
        guard max(source.size, bytes.count) <= Self.mostBytes else {
            throw ImageError(.tooLarge, "the drawing is larger than the limit of \(Self.mostBytes >> 20) MiB")
        }
        try self.init(text: ByteSource(copying: bytes, within: source), limits: limits, size: .zero)
    }

    private init(text: ByteSource, limits: ImageLimits, size: SIMD2<Int>) throws(ImageError) {
        var settings = gb_settings()
        settings.drawn_width = Int32(size.x)
        settings.drawn_height = Int32(size.y)
        library = try LibraryReader(
            gb_svg_codec(), title: "SVG", source: text, limits: limits, settings: settings)
        self.text = text
        self.limits = limits
    }

    func drawn(at size: SIMD2<Int>) throws(ImageError) -> (any ImageDecoder)? {
        try SVGDecoder(text: text, limits: limits, size: size)
    }

    /// It stops soon after `limit` bytes.
    private static func text(of source: ByteSource, limit: Int) -> [UInt8]? {
        guard source.bytes(at: 0, count: 2).has(gzipSignature) else {
            return source.bytes(at: 0, count: limit)
        }
        return Inflater.contents(of: source.bytes(at: 0, count: 2 * limit)[...], limit: limit, isGzip: true)
    }

    /// Whether the first element, after any comments and declarations, is `svg`.
    fileprivate static func matches(_ signature: Signature) -> Bool {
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
                if bytes.has("<!DOCTYPE html", at: index) || bytes.has("<!doctype html", at: index) {
                    return false
                }
                if !bytes.has("<!", at: index), !bytes.has("<?", at: index) {
                    return bytes.has("<svg", at: index)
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
    package static let rsvg = OptionalLibrary("librsvg", runtime: "librsvg2-2", headers: "librsvg2-dev") {
        gb_svg_load().rawValue
    }
}
