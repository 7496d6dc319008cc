internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a HEIC's primary picture through libheif.
struct HEICDecoder: ImageDecoder {
    private let library: LibraryReader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        library = try LibraryReader(gb_heif_codec(), title: "HEIC", source: source, limits: limits)
    }

    var header: ImageHeader { library.header }

    func decode(into sink: any PixelSink, shrink: Int) throws(ImageError) -> Extent {
        try library.decode(into: sink)
    }
}

extension ImageFormat {
    static let heic = ImageFormat(
        id: "heic", title: "HEIC", extensions: ["heic", "heif", "hif"], library: .heif,
        decoder: HEICDecoder.self
    ) { $0.hasBrand("heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1") }
}

extension OptionalLibrary {
    /// Reads HEIC.
    package static let heif = OptionalLibrary("libheif", runtime: "libheif1", headers: "libheif-dev") {
        gb_heif_load().rawValue
    }
}
