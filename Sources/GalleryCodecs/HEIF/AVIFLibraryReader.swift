internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads an AVIF's primary picture, or its first frame, through libavif.
struct AVIFLibraryReader {
    private let library: LibraryReader
    private let container: HEIFContainer?
    private(set) var header: ImageHeader

    init(source: ByteSource, container: HEIFContainer?, limits: ImageLimits) throws(ImageError) {
        var settings = gb_settings()
        settings.has_tracks = Signature(source: source).hasBrand("avis")
        library = try LibraryReader(
            gb_avif_codec(), title: "AVIF", source: source, limits: limits, settings: settings)
        self.container = container
        header = library.header
        if let container { header.color = container.addingPeak(of: container.primary, to: header.color) }
    }

    /// An animation is always whole, since libavif refuses a file that lacks some of its frames.
    var animation: Extent? { library.isAnimated ? .whole : nil }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        guard let container else { return try library.decode(into: sink) }
        let pictures = [container.primary] + (container.alpha(of: container.primary).map { [$0] } ?? [])
        var tiles: [Int] = []
        for id in pictures {
            // Reading the layout checks that the grid is not far larger than the picture.
            _ = try HEIFPicture(item: id, in: container, codec: "av01", title: "AVIF")
            tiles += container.items[id]?.type == "grid" ? container.targets(of: id, by: "dimg") : [id]
        }
        let alphaTiles = container.alphas(ofTiles: tiles)
        for id in Set(tiles + alphaTiles) { try checkCodedSize(of: id, in: container, against: tiles[0]) }

        let extent = try library.decode(into: sink)
        let hasAlpha = pictures.count > 1 || !alphaTiles.isEmpty
        if library.deliveredAlpha != hasAlpha { try checkAlpha(in: container.source) }
        return extent
    }

    /// Checks a file whose items and pixels disagree on alpha. libavif 0.11 drops alpha that is stored by
    /// tile, and takes a depth track for alpha. But an animation's tracks may rightly differ from its items.
    private func checkAlpha(in source: ByteSource) throws(ImageError) {
        if let tracks = Box.topLevel(in: source).first(where: { $0.type == "moov" })?.body {
            let namesAlpha = source.bytes(in: tracks.prefix(ImageLimits.metadataBytes)).mentions(
                "auxiliary:alpha")
            if namesAlpha || !library.deliveredAlpha { return }
        }
        let cause =
            library.deliveredAlpha
            ? "takes another track for its transparency" : "cannot read its transparency"
        throw ImageError(
            .missingLibrary, "cannot read this AVIF: the installed libavif \(cause); upgrade libavif")
    }

    /// No coded picture, be it color or alpha, may be larger than both the whole picture and its first tile.
    private func checkCodedSize(of id: Int, in container: HEIFContainer, against tile: Int) throws(ImageError)
    {
        guard container.items[id]?.type == "av01" else { return }
        let sizes = [id, tile, container.primary].compactMap(container.size)
        let claimed = sizes.first ?? (header.width, header.height)
        let width = min(claimed.width, sizes.dropFirst().map(\.width).max() ?? header.width)
        let height = min(claimed.height, sizes.dropFirst().map(\.height).max() ?? header.height)
        let data = try container.data(of: id)
        guard !gb_av1_exceeds(data, data.count, Int64(width), Int64(height)) else {
            throw .damaged("AVIF", "its picture is larger than its header says")
        }
    }
}

extension OptionalLibrary {
    /// Reads AVIF.
    package static let avif = OptionalLibrary(
        "libavif", runtime: "libavif\(gb_avif_file_version())", headers: "libavif-dev"
    ) { gb_avif_load().rawValue }
}
