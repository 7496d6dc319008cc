internal import CGalleryShims
import GalleryColor
import GallerySystem

/// The tiles of an AVIF, through dav1d.
struct AV1Codec: TileCodec {
    let title: String = "AVIF"
    let itemType: String = "av01"

    func format(of id: Int, in container: HEIFContainer) throws(ImageError) -> TileFormat? {
        // A picture in several layers, or of another size than the item claims, is left to libavif.
        guard OptionalLibrary.dav1d.isAvailable, container.property("a1lx", of: id) == nil else { return nil }
        let data = try container.data(of: id)
        var found = gb_av1_format()
        guard gb_av1_describe(data, data.count, &found), let claimed = container.size(of: id),
            claimed == (Int(found.width), Int(found.height))
        else { return nil }
        let codes = HEIFPicture.Codes(
            primaries: Int(found.primaries), transfer: Int(found.transfer), matrix: Int(found.matrix),
            isFullRange: found.is_full_range)
        return TileFormat(
            size: SIMD2(claimed.width, claimed.height), bits: Int(found.bits),
            chromaFormat: Int(found.chroma_format), codes: codes, followsLibheif: false)
    }

    func makeDecoder(for format: TileFormat, pixelCount: Int) throws(ImageError) -> any TileDecoder {
        try AV1Decoder(format)
    }
}

/// Invariant: `state` is valid until `deinit`.
private final class AV1Decoder: TileDecoder {
    private let format: TileFormat
    private let state: UnsafeMutableRawPointer

    init(_ format: TileFormat) throws(ImageError) {
        guard let state = gb_av1_open(UInt32(clamping: format.size.x * format.size.y)) else {
            throw .noMemoryToDecode
        }
        self.format = format
        self.state = state
    }

    deinit { gb_av1_close(state) }

    func decode(_ id: Int, in container: HEIFContainer, shown: SIMD2<Int>, isExact: Bool) throws(ImageError)
        -> gb_planes
    {
        let data = try container.data(of: id)
        var planes = format.planes
        try ImageError.check(
            tile: gb_av1_decode(state, data, data.count, format.chromaFormat > 0, &planes), title: "AVIF")
        planes.width = Int32(shown.x)
        planes.height = Int32(shown.y)
        return planes
    }
}

extension OptionalLibrary {
    /// Decodes AVIF's pictures fastest.
    package static let dav1d = OptionalLibrary("dav1d", runtime: "dav1d", headers: "libdav1d-dev") {
        gb_dav1d_load().rawValue
    }
}
