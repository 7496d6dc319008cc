import GalleryColor

/// Reads a HEIC's primary picture: an ordinary one tile by tile, and any other through libheif.
struct HEICDecoder: FileDecoder {
    private enum Reader {
        case tiles(TiledPicture, HEIFContainer)
        case library(HEIFLibraryReader)
    }

    private let reader: Reader
    private let limits: ImageLimits

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.limits = limits
        let container = try HEIFContainer(source: source, title: "HEIC")
        if let container,
            let picture = try TiledPicture(
                item: container.primary, in: container, codec: HEVCCodec(), limits: limits)
        {
            reader = .tiles(picture, container)
        } else {
            reader = .library(try HEIFLibraryReader(source: source, container: container, limits: limits))
        }
    }

    private init(reader: Reader, limits: ImageLimits) {
        self.reader = reader
        self.limits = limits
    }

    var header: ImageHeader {
        switch reader {
        case .tiles(let picture, _): picture.header
        case .library(let library): library.header
        }
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        switch reader {
        case .tiles(let picture, _): try picture.decode(into: sink)
        case .library(let library): try library.decode(into: sink)
        }
        return .whole
    }

    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? {
        guard case .tiles(let picture, _) = reader else { throw Doubt("only libheif reads it") }
        return try TileSurveyor(picture, host: host)
    }

    func embeddedPreview() -> (any ImageDecoder)? {
        guard case .tiles(let picture, let container) = reader else { return nil }
        for item in container.sources(pointingAt: container.primary, by: "thmb").prefix(4) {
            guard
                let small = try? TiledPicture(item: item, in: container, codec: HEVCCodec(), limits: limits),
                (try? EmbeddedPreviewCheck(picture: picture, preview: small).passes()) == true
            else { continue }
            return HEICDecoder(reader: .tiles(small, container), limits: limits)
        }
        return nil
    }
}

extension ImageFormat {
    /// It names no `library`, since that depends on the file.
    static let heic = ImageFormat(
        id: "heic", title: "HEIC", extensions: ["heic", "heif", "hif"], decoder: HEICDecoder.self,
        findMetadata: { $0.findInHEIF($1) },
        matches: {
            $0.hasBrand("heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1")
        })
}
