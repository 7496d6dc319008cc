internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads the largest preview that a camera has put into its raw file. LibRaw finds it, and nothing is developed.
struct RawDecoder: FileDecoder {
    private let library: LibraryReader
    /// Nil for a preview that is not compressed, which the library delivers.
    private let jpeg: (any ImageDecoder)?

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        library = try LibraryReader(
            gb_raw_codec(), title: "camera raw", source: source, limits: limits, headerBytes: .max)
        let bytes = try library.peek { decoder in
            var size = 0
            return gb_raw_jpeg(decoder, &size).map { Array(UnsafeBufferPointer(start: $0, count: size)) }
        }
        jpeg =
            if let bytes {
                try JPEGDecoder(source: ByteSource(copying: bytes, within: source), limits: limits)
            } else { nil }
    }

    private init(library: LibraryReader, jpeg: any ImageDecoder) {
        self.library = library
        self.jpeg = jpeg
    }

    var header: ImageHeader {
        var header = jpeg?.header ?? library.header
        if library.header.orientation != .upright { header.orientation = library.header.orientation }
        header.isPreview = true
        return header
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        guard let jpeg else { return try library.decode(into: sink) }
        guard try jpeg.decode(into: sink) == .whole else { throw .cutShort("camera raw") }
        return .whole
    }

    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? {
        try jpeg?.makeSurveyor(for: host)
    }

    func shrunk(by factor: Int) -> (any ImageDecoder)? {
        jpeg?.shrunk(by: factor).map { RawDecoder(library: library, jpeg: $0) }
    }
}

extension ImageFormat {
    static let cameraRaw = ImageFormat(
        id: "raw", title: "camera raw",
        extensions: [
            "dng", "cr2", "cr3", "nef", "arw", "raf", "orf", "rw2", "pef", "crw", "nrw", "sr2", "srw", "x3f",
            "raw",
        ],
        library: .libRaw, isDefault: false, decoder: RawDecoder.self, findMetadata: { $0.findInTIFF($1) },
        matches: { $0.isCameraRaw })
}

extension Signature {
    /// Most raw formats are TIFF files whose first picture is a small preview, which must not pass for the photo.
    fileprivate var isCameraRaw: Bool {
        if startsWith("IIRO", "IIRS", "MMOR", "IIU\0", "FUJIFILMCCD", "FOVb") || hasBrand("crx ") {
            return true
        }
        guard startsWith("II*\0", "MM\0*") else { return head.has("HEAPCCDR", at: 6) }
        let tags = TIFFDirectory(source: source, range: 0..<source.size)
        let sensorDataKinds: [Int?] = [32_803, 34_892]  // A color filter array, and linear raw.
        if tags[.dngVersion] != nil || sensorDataKinds.contains(tags[.photometric]) { return true }
        // An absent subfile type is 0, the full picture. Its lowest bit marks a reduced copy of another.
        let isPreview = (tags[.subfileType] ?? 0) & 1 == 1 && tags[.subdirectories] != nil
        let isCanon = head.has("CR\u{2}\0", at: 8)
        return tags[.make] != nil && (isPreview || isCanon)
    }
}

extension OptionalLibrary {
    /// Finds the preview in a camera's raw file.
    package static let libRaw = OptionalLibrary("LibRaw", runtime: "libraw-bin", headers: "libraw-dev") {
        gb_raw_load().rawValue
    }
}
