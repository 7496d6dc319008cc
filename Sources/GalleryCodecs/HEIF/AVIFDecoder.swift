import GalleryColor

/// Reads an AVIF's primary picture or first frame: an ordinary one tile by tile, any other through libavif.
struct AVIFDecoder: FileDecoder {
    private enum Reader {
        case tiles(TiledPicture, isAnimated: Bool)
        case library(AVIFLibraryReader)
    }

    private let reader: Reader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        let container = try HEIFContainer(source: source, title: "AVIF")
        let hasTracks = Signature(source: source).hasBrand("avis")
        func byTiles() throws(ImageError) -> Reader? {
            guard let container else { return nil }
            return try TiledPicture(item: container.primary, in: container, codec: AV1Codec(), limits: limits)
                .map { .tiles($0, isAnimated: hasTracks) }
        }
        if !hasTracks, let tiles = try byTiles() {
            reader = tiles
            return
        }
        do {
            reader = .library(try AVIFLibraryReader(source: source, container: container, limits: limits))
        } catch {
            // libavif 0.11 refuses an animation with a sound track, so this reads the primary item, which is
            // the first frame or a cover picture.
            guard hasTracks, error.code == .corrupt, container?.isWhole == true, let tiles = try byTiles()
            else { throw error }
            reader = tiles
        }
    }

    var header: ImageHeader {
        switch reader {
        case .tiles(let picture, _): picture.header
        case .library(let library): library.header
        }
    }

    var animation: Extent? {
        switch reader {
        case .tiles(_, let isAnimated): isAnimated ? .whole : nil
        case .library(let library): library.animation
        }
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        switch reader {
        case .tiles(let picture, _): try picture.decode(into: sink)
        case .library(let library): return try library.decode(into: sink)
        }
        return .whole
    }

    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? {
        guard case .tiles(let picture, _) = reader else { throw Doubt("only libavif reads it") }
        return try TileSurveyor(picture, host: host)
    }
}

extension ImageFormat {
    static let avif = ImageFormat(
        id: "avif", title: "AVIF", extensions: ["avif", "avifs"], library: .avif, decoder: AVIFDecoder.self,
        findMetadata: { $0.findInHEIF($1) },
        matches: { $0.hasBrand("avif", "avis") })
}
