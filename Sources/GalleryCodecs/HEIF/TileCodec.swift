internal import CGalleryShims
import GalleryColor

/// The video codec that a HEIF file's tiles are in.
protocol TileCodec {
    /// The format's name in messages, and the type of its coded items.
    var title: String { get }
    var itemType: String { get }

    /// An item's format. Nil if the item is unusual, or if no decoder is installed.
    func format(of id: Int, in container: HEIFContainer) throws(ImageError) -> TileFormat?

    /// Makes a decoder for the tiles of a picture that has `pixelCount` pixels in all.
    func makeDecoder(for format: TileFormat, pixelCount: Int) throws(ImageError) -> any TileDecoder
}

/// Decodes tiles of one format, one after another.
protocol TileDecoder: AnyObject {
    /// The planes are valid until the next call. Only the top left `shown` pixels are part of the picture.
    func decode(_ id: Int, in container: HEIFContainer, shown: SIMD2<Int>, isExact: Bool) throws(ImageError)
        -> gb_planes
}

/// What a coded stream says about its pictures.
struct TileFormat {
    let size: SIMD2<Int>
    let bits: Int
    /// 0 for gray, and then 4:2:0, 4:2:2 and 4:4:4.
    let chromaFormat: Int
    /// Nil if the stream says nothing of its color.
    let codes: HEIFPicture.Codes?
    /// Whether to convert to RGB as libheif does. Other tools get their pixels that way, and a placeholder's
    /// hash should match theirs.
    let followsLibheif: Bool

    /// The shape of its planes, without their samples.
    var planes: gb_planes {
        var planes = gb_planes()
        planes.width = Int32(size.x)
        planes.height = Int32(size.y)
        planes.bits = Int32(bits)
        planes.chroma_shift_x = chromaFormat == 1 || chromaFormat == 2 ? 1 : 0
        planes.chroma_shift_y = chromaFormat == 1 ? 1 : 0
        return planes
    }
}

extension ImageError {
    static let noMemoryToDecode = ImageError(.outOfResources, "there is not enough memory to decode it")

    /// Throws unless a tile decoded without error.
    static func check(tile outcome: gb_outcome, title: String) throws(ImageError) {
        guard outcome != GB_FINE else { return }
        throw outcome == GB_NO_MEMORY ? noMemoryToDecode : damaged(title, "a tile cannot be decoded")
    }
}
