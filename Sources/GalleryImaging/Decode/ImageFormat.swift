import GalleryColor

/// An image format that is recognized by its content, whether or not it is read.
package struct ImageFormat: Sendable {
    /// The name that people know, such as "JPEG XL".
    package let title: String
    /// The file extensions, in lower case.
    package let extensions: [String]
    /// The library that reading the format takes, if it is not built in.
    package let library: OptionalLibrary?

    private let decoder: (@Sendable (ByteSource, ImageLimits) throws(ImageError) -> any ImageDecoder)?
    private let matches: @Sendable (Signature) -> Bool

    /// Whether the format is read at all, given its library.
    package var isRead: Bool { decoder != nil }

    /// The name in a record's `format` field.
    package var name: String { title.lowercased() }

    /// Every recognized format. The first to match a file's content wins.
    package static let all: [ImageFormat] = [
        ImageFormat("JPEG", "jpg jpeg jpe jfif mpo", JPEGDecoder.init) { $0.head.has("\u{ff}\u{d8}\u{ff}") },
        ImageFormat("PNG", "png apng", PNGDecoder.init) {
            $0.head.has("PNG", at: 1) && $0.head[0] & 0x7f == 9
        },
        ImageFormat("WebP", "webp", WebPDecoder.init, .webP) {
            $0.head.has("RIFF") && $0.head.has("WEBP", at: 8)
        },
        ImageFormat("camera raw", "dng cr2 cr3 crw nef nrw arw sr2 orf rw2 raf pef srw x3f raw") {
            $0.isCameraRaw
        },
        ImageFormat("AVIF", "avif avifs", ShimDecoder.avif, .avif) { $0.hasBrand("avif", "avis") },
        ImageFormat("HEIC", "heic heif hif", ShimDecoder.heic, .heif) {
            $0.hasBrand("heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1")
        },
        ImageFormat("GIF", "gif", ShimDecoder.gif, .gif) { $0.startsWith("GIF87a", "GIF89a") },
        ImageFormat("TIFF", "tif tiff", TIFFDecoder.init, .tiff) {
            $0.startsWith("II*\0", "MM\0*", "II+\0", "MM\0+")
        },
        ImageFormat("BMP", "bmp dib") { $0.head.has("BM") && $0.head.has("\0\0\0", at: 15) },
        ImageFormat("JPEG XL", "jxl") { $0.startsWith("\u{ff}\n", "\0\0\0\u{c}JXL ") },
        ImageFormat("JPEG 2000", "jp2 j2k jpf jpx") { $0.startsWith("\0\0\0\u{c}jP  ", "\u{ff}O\u{ff}Q") },
        ImageFormat("Photoshop", "psd psb") { $0.head.has("8BPS") },
        ImageFormat("ICO", "ico") {
            $0.head.has("\0\0\u{1}\0") && $0.head.integer(at: 4) > 0 && $0.head.has("\0", at: 5)
        },
        ImageFormat("SVG", "svg svgz") { $0.isMarkup && !$0.isWebPage && $0.head.mentions("<svg") },
    ]

    private init(
        _ title: String, _ extensions: String,
        _ decoder: (@Sendable (ByteSource, ImageLimits) throws(ImageError) -> any ImageDecoder)? = nil,
        _ library: OptionalLibrary? = nil, matches: @escaping @Sendable (Signature) -> Bool
    ) {
        self.title = title
        self.extensions = extensions.split(separator: " ").map(String.init)
        self.decoder = decoder
        self.library = library
        self.matches = matches
    }

    package static func named(byExtension name: String) -> ImageFormat? {
        all.first { $0.extensions.contains(name) }
    }

    static func recognize(_ source: ByteSource) -> ImageFormat? {
        let signature = Signature(source: source)
        return all.first { $0.matches(signature) }
    }

    /// The format of a file's content.
    package static func recognize(file: ImagePath) throws(ImageError) -> ImageFormat? {
        try ImageInput.file(file).withSource(cancellation: nil, recognize)
    }

    /// Picks the decoder by the content, and reads the header.
    static func open(_ source: ByteSource, limits: ImageLimits) throws(ImageError) -> (
        format: ImageFormat, decoder: any ImageDecoder
    ) {
        guard let format = recognize(source) else {
            throw ImageError(.notAnImage, Signature(source: source).explanation)
        }
        guard let decoder = format.decoder else {
            throw ImageError(.unsupported, "\(format.title) is not read; convert it to JPEG or PNG")
        }
        try format.library?.require(for: "read \(format.title)")
        return (format, try decoder(source, limits))
    }
}
