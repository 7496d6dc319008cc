internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a JPEG XL's first frame through libjxl.
struct JPEGXLDecoder: LibraryDecoder {
    let library: LibraryReader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        // Metadata may follow the picture, where libjxl never looks. A `brob` box holds it compressed.
        let metadata = Box.topLevel(in: source).filter { ["Exif", "xml ", "brob"].contains($0.type) }
        guard metadata.allSatisfy({ $0.body.upperBound <= source.size }) else { throw .cutShort("JPEG XL") }
        library = try LibraryReader(gb_jxl_codec(), title: "JPEG XL", source: source, limits: limits)
    }

    var animation: Extent? {
        guard library.isAnimated else { return nil }
        return (try? library.newSession().call { gb_jxl_reaches_last_frame($0) }) == nil ? .cut : .whole
    }

    /// Decompresses a box's Brotli data. Nil if it is damaged or past the limit.
    static func decompressed(_ bytes: [UInt8], limit: Int) -> [UInt8]? {
        guard OptionalLibrary.jpegXL.isAvailable else { return nil }
        let contents = [UInt8](unsafeUninitializedCapacity: limit) { buffer, count in
            count = gb_jxl_decompress(bytes, bytes.count, buffer.baseAddress, limit)
        }
        return contents.isEmpty ? nil : contents
    }
}

extension ImageFormat {
    static let jpegXL = ImageFormat(
        id: "jxl", title: "JPEG XL", extensions: ["jxl"], library: .jpegXL, decoder: JPEGXLDecoder.self,
        findMetadata: { $0.findInBoxes($1) },
        matches: {
            $0.startsWith("\u{ff}\n", "\0\0\0\u{c}JXL ")
        })
}

extension OptionalLibrary {
    /// Reads JPEG XL.
    package static let jpegXL = OptionalLibrary("libjxl", runtime: "libjxl-tools", headers: "libjxl-dev") {
        gb_jxl_load().rawValue
    }
}
