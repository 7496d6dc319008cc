internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a GIF's first frame through giflib.
struct GIFDecoder: LibraryDecoder {
    let library: LibraryReader
    private let source: ByteSource

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        library = try LibraryReader(gb_gif_codec(), title: "GIF", source: source, limits: limits)
    }

    var animation: Extent? {
        var blocks = GIFBlocks(source: source)
        var frames = 0
        var loops = false
        var endsInFrame = false
        while let block = blocks.next() {
            let head = source.bytes(in: block.prefix(16))
            endsInFrame = head.first == GIFBlocks.frame
            frames += endsInFrame ? 1 : 0
            loops = loops || head.has("NETSCAPE", at: 3)
        }
        let rest = source.bytes(at: blocks.position, count: 2)
        // An interrupted download may leave zeros in place of the rest.
        let isUnwritten = rest == [0, 0] && source.bytes(at: source.size - 1, count: 1) == [0]
        guard rest.isEmpty || isUnwritten else { return frames > 1 ? .whole : nil }
        guard frames > 1 || loops || !endsInFrame else { return nil }
        // Some writers leave out the end marker.
        return frames > 1 && endsInFrame && blocks.position == source.size ? .whole : .cut
    }
}

extension ImageFormat {
    static let gif = ImageFormat(
        id: "gif", title: "GIF", extensions: ["gif"], library: .gif, decoder: GIFDecoder.self,
        findMetadata: { $0.findInGIF($1) },
        matches: { $0.startsWith("GIF87a", "GIF89a") })
}

extension OptionalLibrary {
    /// Reads GIF.
    package static let gif = OptionalLibrary("giflib", runtime: "libgif7", headers: "libgif-dev") {
        gb_gif_load().rawValue
    }
}
