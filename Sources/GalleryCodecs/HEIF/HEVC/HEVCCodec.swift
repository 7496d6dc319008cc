internal import CGalleryShims
import GalleryColor
import GallerySystem

/// The tiles of a HEIC, through libavcodec or libde265.
struct HEVCCodec: TileCodec {
    enum Backend: CaseIterable {
        case libavcodec
        case libde265

        var library: OptionalLibrary { self == .libavcodec ? .avcodec : .de265 }

        /// libavcodec is twice as fast, but takes as long to load as several tiles take to decode. The two
        /// differ on damaged data, so the choice must not depend on which one an earlier file has loaded.
        static func best(forPixels count: Int) -> Backend? {
            let isWorthLoading = count >= 2_000_000
            let order: [Backend] = isWorthLoading ? [.libavcodec, .libde265] : [.libde265, .libavcodec]
            return order.first { $0.library.isAvailable }
        }
    }

    let title: String = "HEIC"
    let itemType: String = "hvc1"
    /// Forces a backend. Nil picks one by the picture's size.
    var backend: Backend?

    func format(of id: Int, in container: HEIFContainer) throws(ImageError) -> TileFormat? {
        let sequence = try HEVCItem(id, in: container).sequence
        let isPlainColor = sequence.chromaBits == sequence.lumaBits && sequence.codes?.matrix != 0
        guard sequence.lumaBits <= 12, sequence.chromaFormat == 0 || isPlainColor,
            Backend.best(forPixels: 0) != nil
        else { return nil }
        return sequence.format
    }

    /// Choosing a backend loads its library, so the choice waits until a tile is to be decoded.
    func makeDecoder(for format: TileFormat, pixelCount: Int) throws(ImageError) -> any TileDecoder {
        // Only libde265 shows that a gray picture's slice ends early, so that goes to it at any size.
        let best = Backend.best(forPixels: format.chromaFormat == 0 ? 0 : pixelCount)
        return try HEVCDecoder(format, backend: backend ?? best ?? .libde265)
    }
}

/// Invariant: `state` is valid until `deinit`.
private final class HEVCDecoder: TileDecoder {
    /// The largest quantizer at which a survey skips the loop filters. They smooth block edges, which changes
    /// what clips. They take a sixth of the time, and up to this quantizer move pixels by a level or two.
    private static let coarsestUnfiltered: Int = 30

    private let format: TileFormat
    private let functions: gb_hevc
    private let state: UnsafeMutableRawPointer

    /// The backend's library must have loaded.
    init(_ format: TileFormat, backend: HEVCCodec.Backend) throws(ImageError) {
        self.format = format
        functions = backend == .libavcodec ? gb_avcodec_hevc() : gb_de265_hevc()
        guard let state = functions.open() else { throw .noMemoryToDecode }
        self.state = state
    }

    deinit { functions.close(state) }

    func decode(_ id: Int, in container: HEIFContainer, shown: SIMD2<Int>, isExact: Bool) throws(ImageError)
        -> gb_planes
    {
        let item = try HEVCItem(id, in: container)
        guard item.sequence.lumaBits == format.bits, item.sequence.chromaFormat == format.chromaFormat else {
            throw .damaged("HEIC", "its tiles differ in depth")
        }
        let isFine = (item.quantizer ?? .max) <= Self.coarsestUnfiltered
        let request = gb_hevc_request(has_chroma: format.chromaFormat > 0, skips_filters: !isExact && isFine)
        let stream = item.stream
        var planes = item.sequence.format.planes
        try ImageError.check(
            tile: functions.decode(state, stream, stream.count, request, &planes), title: "HEIC")
        // Some phones fill a tile's overhang past the picture with zeros, which look like an undecoded hole.
        planes.width = Int32(shown.x)
        planes.height = Int32(shown.y)
        guard !gb_planes_have_hole(&planes) else {
            throw .damaged("HEIC", "part of a tile cannot be decoded")
        }
        return planes
    }
}

extension HEVCSequence {
    var format: TileFormat {
        TileFormat(size: size, bits: lumaBits, chromaFormat: chromaFormat, codes: codes, followsLibheif: true)
    }
}

extension OptionalLibrary {
    /// Decodes HEIC's pictures fastest.
    package static let avcodec = OptionalLibrary("libavcodec", runtime: "libavcodec-extra", headers: "ffmpeg")
    {
        gb_avcodec_load().rawValue
    }
    /// Decodes HEIC's pictures if they are small, or if libavcodec is missing.
    package static let de265 = OptionalLibrary("libde265", runtime: "libde265-0", headers: "libde265-dev") {
        gb_de265_load().rawValue
    }
}
