internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads the largest embedded preview in a camera's raw file. The sensor's data is never developed.
///
/// LibRaw knows where each maker hides a JPEG. But it gives only a preview's first strip or tile, and takes
/// any samples for RGB. So a preview with its own TIFF directory is read from that. A DNG has no others.
struct RawDecoder: FileDecoder {
    private static let title: String = "camera raw"

    private let preview: any ImageDecoder
    private let orientation: Orientation
    private let color: SourceColor

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        let first = TIFFDirectory(source: source)
        let directories = first.withFollowers
        let isDNG = first[.dngVersion] != nil
        // A directory past the end of the file may have held the largest preview.
        guard !isDNG || directories.allSatisfy({ $0.offset < source.size }) else {
            throw .cutShort(Self.title)
        }
        guard isDNG || !directories.contains(where: \.lacksCompression) else {
            throw .damaged(Self.title, "a preview does not say how it is compressed")
        }
        // Other formats may hold linear RGB that is no preview, and that is not marked as reduced.
        let previews = directories.filter { $0.isReadablePicture && (isDNG || $0.isReduced) }
        let listed = previews.max { $0.pixelCount < $1.pixelCount }
        let found =
            isDNG
            ? (jpeg: nil, orientation: first.orientation)
            : try Self.findWithLibrary(in: source, limits: limits)

        if let listed, listed.pixelCount >= found.jpeg?.header.area.pixelCount ?? 0 {
            preview = try Self.decoder(of: listed, in: source, limits: limits)
        } else if let jpeg = found.jpeg {
            preview = jpeg
        } else {
            throw .unsupported(Self.title, "it has no preview that can be shown; export a JPEG")
        }
        orientation = found.orientation.flatMap { $0 == .upright ? nil : $0 } ?? preview.header.orientation
        if case .profile = preview.header.color {
            color = preview.header.color
        } else {
            let stated =
                try listed?.profile().map { SourceColor.profile($0) } ?? listed?.previewSpace
                ?? first.previewSpace
            color = stated ?? (StoredMetadata(source: source).isAdobeRGB ? .adobeRGB : preview.header.color)
        }
    }

    private init(_ whole: RawDecoder, preview: any ImageDecoder) {
        self.preview = preview
        orientation = whole.orientation
        color = whole.color
    }

    var header: ImageHeader {
        var header = preview.header
        header.orientation = orientation
        header.color = color
        header.isPreview = true
        return header
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        guard try preview.decode(into: sink) == .whole else { throw .cutShort(Self.title) }
        return .whole
    }

    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? {
        try preview.makeSurveyor(for: host)
    }

    func shrunk(by factor: Int) -> (any ImageDecoder)? {
        preview.shrunk(by: factor).map { RawDecoder(self, preview: $0) }
    }

    /// Finds the embedded JPEG and the orientation. The JPEG is nil if LibRaw picks another kind of preview.
    private static func findWithLibrary(in source: ByteSource, limits: ImageLimits) throws(ImageError)
        -> (jpeg: JPEGDecoder?, orientation: Orientation?)
    {
        if Signature(source: source).hasBrand("crx ") { try CR3Boxes.check(in: source) }
        let session = try CodecSession(gb_raw_codec(), title: title, source: source)
        let orientation = Orientation(rawValue: Int(session.picture.orientation))
        var bytes: [UInt8] = []
        try session.call { decoder in
            var size = 0
            let start = gb_raw_jpeg(decoder, &size)
            bytes = Array(UnsafeBufferPointer(start: start, count: size))
            return true
        }
        guard !bytes.isEmpty else { return (nil, orientation) }
        return (
            try JPEGDecoder(source: ByteSource(copying: bytes, within: source), limits: limits), orientation
        )
    }

    private static func decoder(of directory: TIFFDirectory, in source: ByteSource, limits: ImageLimits)
        throws(ImageError) -> any ImageDecoder
    {
        guard let range = directory.wholeJPEG else {
            try OptionalLibrary.tiff.require(for: "read its preview")
            return try TIFFDecoder(source: source, directory: directory, limits: limits)
        }
        guard range.upperBound <= source.size else { throw .cutShort(title) }
        return try JPEGDecoder(
            source: ByteSource(copying: source.bytes(in: range), within: source), limits: limits)
    }
}

extension ImageFormat {
    static let cameraRaw = ImageFormat(
        id: "raw", title: "camera raw",
        extensions: [
            "dng", "cr2", "cr3", "nef", "arw", "raf", "orf", "rw2", "pef", "crw", "nrw", "sr2", "srw", "x3f",
            "raw",
        ],
        library: .libRaw, isDefault: false, decoder: RawDecoder.self, findMetadata: { $0.findInRaw($1) },
        matches: { $0.isCameraRaw })
}

extension Signature {
    fileprivate var isCameraRaw: Bool {
        if startsWith("IIRO", "IIRS", "MMOR", "IIU\0", "FUJIFILMCCD", "FOVb") || hasBrand("crx ") {
            return true
        }
        guard startsWith("II*\0", "MM\0*") else { return head.has("HEAPCCDR", at: 6) }
        return head.has("CR\u{2}\0", at: 8) || TIFFDirectory(source: source).startsRawFile
    }
}

extension OptionalLibrary {
    /// Finds the preview in a camera's raw file.
    package static let libRaw = OptionalLibrary("LibRaw", runtime: "libraw-bin", headers: "libraw-dev") {
        gb_raw_load().rawValue
    }
}
