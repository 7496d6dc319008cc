internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads JPEG 2000, in its container or as a bare stream, through OpenJPEG.
struct JPEG2000Decoder: LibraryDecoder {
    let library: LibraryReader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        library = try LibraryReader(gb_jp2_codec(), title: "JPEG 2000", source: source, limits: limits)
    }
}

extension ImageFormat {
    static let jpeg2000 = ImageFormat(
        id: "jp2", title: "JPEG 2000", extensions: ["jp2", "j2k", "jpf", "jpx"], library: .openJPEG,
        isDefault: false, decoder: JPEG2000Decoder.self, findMetadata: { $0.findInBoxes($1) },
        matches: { $0.startsWith("\0\0\0\u{c}jP  ", "\u{ff}O\u{ff}Q") })
}

extension OptionalLibrary {
    /// Reads JPEG 2000.
    package static let openJPEG = OptionalLibrary(
        "OpenJPEG", runtime: "libopenjp2-7", headers: "libopenjp2-7-dev"
    ) { gb_jp2_load().rawValue }
}
