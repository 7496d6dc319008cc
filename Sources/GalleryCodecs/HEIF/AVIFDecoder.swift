internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads an AVIF's primary picture, or its first frame, through libavif.
struct AVIFDecoder: ImageDecoder {
    private let library: LibraryReader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        library = try LibraryReader(gb_avif_codec(), title: "AVIF", source: source, limits: limits)
    }

    var header: ImageHeader { library.header }

    func decode(into sink: any PixelSink, shrink: Int) throws(ImageError) -> Extent {
        try library.decode(into: sink)
    }
}

extension ImageFormat {
    static let avif = ImageFormat(
        id: "avif", title: "AVIF", extensions: ["avif", "avifs"], library: .avif, decoder: AVIFDecoder.self
    ) { $0.hasBrand("avif", "avis") }
}

extension OptionalLibrary {
    /// Reads AVIF.
    package static let avif = OptionalLibrary(
        "libavif", runtime: "libavif\(gb_avif_file_version())", headers: "libavif-dev"
    ) { gb_avif_load().rawValue }
}
