internal import CGalleryShims
import GallerySystem

/// Decompresses one zlib or gzip stream, a piece at a time.
final class Inflater {
    private let state: OpaquePointer

    /// `usesISAL` may be true only if that library has loaded.
    init?(usesISAL: Bool = false, isGzip: Bool = false) {
        guard let state = gb_inflater_new(usesISAL, isGzip) else { return nil }
        self.state = state
    }

    deinit { gb_inflater_free(state) }

    func inflate(_ buffers: inout gb_inflate_buffers) -> gb_inflate_status { gb_inflate(state, &buffers) }

    /// Inflates `compressed`, or returns nil if it is damaged. Inflating stops soon after `limit` bytes.
    static func contents(of compressed: ArraySlice<UInt8>, limit: Int, isGzip: Bool = false) -> [UInt8]? {
        guard let inflater = Inflater(isGzip: isGzip) else { return nil }
        let piece = Scratch<UInt8>(capacity: 1 << 16)
        return compressed.withUnsafeBufferPointer { input in
            var buffers = gb_inflate_buffers(
                input: input.baseAddress, input_size: input.count, output: nil, output_size: 0)
            var contents: [UInt8] = []
            while contents.count <= limit {
                buffers.output = piece.start
                buffers.output_size = piece.capacity
                let status = inflater.inflate(&buffers)
                contents += UnsafeBufferPointer(
                    start: piece.start, count: piece.capacity - buffers.output_size)
                if status == GB_INFLATE_END { break }
                if status == GB_INFLATE_BAD || buffers.output_size > 0 { return nil }
            }
            return contents
        }
    }
}

extension OptionalLibrary {
    /// Inflates faster than zlib does, with the same result.
    package static let isal = OptionalLibrary("ISA-L", runtime: "libisal2", headers: "libisal-dev") {
        gb_isal_load().rawValue
    }
}
