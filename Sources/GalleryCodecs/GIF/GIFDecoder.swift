internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a GIF's first frame through giflib.
struct GIFDecoder: LibraryDecoder {
    let library: LibraryReader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        library = try LibraryReader(gb_gif_codec(), title: "GIF", source: source, limits: limits)
    }
}

extension ImageFormat {
    static let gif = ImageFormat(
        id: "gif", title: "GIF", extensions: ["gif"], library: .gif, decoder: GIFDecoder.self
    ) { $0.startsWith("GIF87a", "GIF89a") }
}

extension OptionalLibrary {
    /// Reads GIF.
    package static let gif = OptionalLibrary("giflib", runtime: "libgif7", headers: "libgif-dev") {
        gb_gif_load().rawValue
    }
}
