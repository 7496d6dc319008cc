internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Decodes HEVC pictures one after another, through libavcodec or libde265.
///
/// Invariant: `state` is valid until `deinit`, and a picture's planes until the next `decode`.
final class HEVCDecoder {
    enum Backend: CaseIterable {
        case libavcodec
        case libde265

        var library: OptionalLibrary { self == .libavcodec ? .avcodec : .de265 }

        /// libavcodec is twice as fast, but takes as long to load as several tiles take to decode.
        static func best(forPixels count: Int) -> Backend? {
            let isWorthLoading = count >= 2_000_000 || OptionalLibrary.avcodec.isLoaded
            let order: [Backend] = isWorthLoading ? [.libavcodec, .libde265] : [.libde265, .libavcodec]
            return order.first { $0.library.isAvailable }
        }
    }

    private let functions: gb_hevc
    private let state: UnsafeMutableRawPointer

    /// The backend's library must have loaded.
    init(_ backend: Backend) throws(ImageError) {
        functions = backend == .libavcodec ? gb_avcodec_hevc() : gb_de265_hevc()
        guard let state = functions.open() else {
            throw ImageError(.outOfResources, "there is not enough memory to decode it")
        }
        self.state = state
    }

    deinit { functions.close(state) }

    func decode(_ item: HEVCItem, skipsFilters: Bool) throws(ImageError) -> gb_planes {
        let sequence = item.sequence
        var planes = gb_planes()
        planes.width = Int32(sequence.size.x)
        planes.height = Int32(sequence.size.y)
        planes.bits = Int32(sequence.lumaBits)
        planes.chroma_shift_x = Int32(sequence.chromaShift.x)
        planes.chroma_shift_y = Int32(sequence.chromaShift.y)
        let stream = item.stream
        let request = gb_hevc_request(has_chroma: sequence.chromaFormat > 0, skips_filters: skipsFilters)
        switch functions.decode(state, stream, stream.count, request, &planes) {
        case GB_FINE: return planes
        case GB_NO_MEMORY: throw ImageError(.outOfResources, "there is not enough memory to decode it")
        default: throw .damaged("HEIC", "a tile cannot be decoded")
        }
    }
}

extension OptionalLibrary {
    /// Decodes HEIC's pictures fastest.
    package static let avcodec = OptionalLibrary("libavcodec", runtime: "libavcodec-extra", headers: "ffmpeg")
    {
        gb_avcodec_load().rawValue
    }
    /// Decodes them otherwise.
    package static let de265 = OptionalLibrary("libde265", runtime: "libde265-0", headers: "libde265-dev") {
        gb_de265_load().rawValue
    }
}
