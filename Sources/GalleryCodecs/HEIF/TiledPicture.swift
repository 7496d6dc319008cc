internal import CGalleryShims
import GalleryColor

/// Reads an ordinary HEIC or AVIF picture a tile at a time, so that memory does not grow with its grid.
struct TiledPicture {
    /// Working memory for each pixel of a tile: a few frames in the decoder, and its tables.
    static let bytesAPixel: Int = 12

    let header: ImageHeader
    let layout: HEIFPicture

    private let container: HEIFContainer
    private let codec: any TileCodec
    private let format: TileFormat
    /// An alpha item for each of the picture's tiles, and their format.
    private var alpha: (tiles: [Int], format: TileFormat)?
    private let matrix: gb_matrix

    /// Nil if the picture is unusual, or if no decoder is installed.
    init?(item: Int, in container: HEIFContainer, codec: any TileCodec, limits: ImageLimits)
        throws(ImageError)
    {
        guard
            let layout = try HEIFPicture(item: item, in: container, codec: codec.itemType, title: codec.title)
        else { return nil }
        try limits.check(width: layout.crop.x.count, height: layout.crop.y.count)
        // A crop must not hide a picture past the limit. Padding to whole tiles may double a small one.
        try limits.allowingPadding.check(width: layout.gridSize.width, height: layout.gridSize.height)
        guard layout.profile?.count ?? 0 <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        guard let format = try codec.format(of: layout.tiles[0], in: container),
            let matrix = Self.matrix(of: format, stated: layout.codes)
        else { return nil }
        self.matrix = matrix
        self.container = container
        self.codec = codec
        self.layout = layout
        self.format = format
        let space = SourceColor(
            profile: layout.profile, stated: layout.codes, coded: format.codes,
            fitsRGB: format.followsLibheif || format.chromaFormat == 0)
        header = ImageHeader(
            width: layout.crop.x.count, height: layout.crop.y.count, orientation: layout.orientation,
            color: container.addingPeak(of: item, to: space),
            planeFormat: Self.planeFormat(of: layout, format: format, matrix: matrix))

        guard container.alpha(of: item) != nil || container.alpha(of: layout.tiles[0]) != nil else { return }
        guard let tiles = try alphaTiles(), let alphaFormat = try codec.format(of: tiles[0], in: container),
            alphaFormat.bits == format.bits, alphaFormat.size == format.size,
            format.followsLibheif || alphaFormat.codes?.isFullRange == true
        else { return nil }
        alpha = (tiles, alphaFormat)
    }

    private static func matrix(of format: TileFormat, stated: HEIFPicture.Codes?) -> gb_matrix? {
        let codes = stated ?? format.codes ?? HEIFPicture.Codes()
        // If the container and the stream disagree on the range, libavif's versions differ in which wins.
        guard format.followsLibheif || codes.isFullRange == format.codes?.isFullRange else { return nil }
        var matrix = PlanarPicture.matrix(
            code: format.chromaFormat == 0 ? 2 : codes.matrix, isFullRange: codes.isFullRange)
        // HDR keeps its bit depth, since 8 bits would show banding.
        let curves = [stated, format.codes].compactMap {
            $0.flatMap { TransferCurve.named(byCode: $0.transfer) }
        }
        matrix?.is_coarse = format.followsLibheif && !curves.contains(where: \.isHighRange)
        return matrix
    }

    /// Nil if a tile starts in the middle of a sample of chroma, so that the tiles' planes do not join up.
    private static func planeFormat(of layout: HEIFPicture, format: TileFormat, matrix: gb_matrix)
        -> PlaneFormat?
    {
        let isAligned = layout.tiles.indices.map(layout.area(ofTile:)).allSatisfy {
            $0.x.lowerBound.isMultiple(of: 2) && $0.y.lowerBound.isMultiple(of: 2)
        }
        guard isAligned else { return nil }
        return PlaneFormat(
            shares: SIMD2(matrix.red_share, matrix.blue_share), hasChroma: format.chromaFormat > 0,
            isDeep: format.bits > 8)
    }

    /// The alpha items: a picture with the same grid, or else one item for each tile. Nil for any other kind.
    private func alphaTiles() throws(ImageError) -> [Int]? {
        guard let id = container.alpha(of: layout.id) else {
            let tiles = container.alphas(ofTiles: layout.tiles)
            let areAlike = tiles.allSatisfy { id in
                container.items[id]?.type == codec.itemType
                    && container.size(of: id).map { $0 == layout.tileSize } == true
            }
            return areAlike && tiles.count == layout.tiles.count ? tiles : nil
        }
        guard let alpha = try HEIFPicture(item: id, in: container, codec: codec.itemType, title: codec.title),
            alpha.tileSize == layout.tileSize, alpha.gridSize == layout.gridSize
        else { return nil }
        return alpha.tiles
    }

    var isOpaque: Bool { alpha == nil }

    var workingBytes: Int {
        let planes = (isOpaque ? 1 : 2) * (format.bits > 8 ? 2 : 1)
        return planes * Self.bytesAPixel * format.size.x * format.size.y
    }

    func makeDecoder(for format: TileFormat? = nil, pixelCount: Int? = nil) throws(ImageError)
        -> any TileDecoder
    {
        try codec.makeDecoder(for: format ?? self.format, pixelCount: pixelCount ?? header.area.pixelCount)
    }

    func decode(into sink: any PixelSink) throws(ImageError) {
        try sink.reserveMemory(bytes: workingBytes)
        let decoder = try makeDecoder()
        // The decoder for small pictures is the one that finds a hole in any plane, even a transparent one.
        let alphaDecoder = isOpaque ? nil : try makeDecoder(for: alpha?.format, pixelCount: 0)
        defer { withExtendedLifetime((decoder, alphaDecoder)) {} }
        let isPremultiplied = [layout.id, layout.tiles[0]].contains {
            !container.targets(of: $0, by: "prem").isEmpty
        }
        for index in layout.tiles.indices {
            let tile = try decodeTile(index, with: decoder, isExact: true)
            var alphaPlanes: gb_planes?
            if let alpha, let alphaDecoder {
                // Only its luma is read. `shown` is zero, since a transparent part may look like a hole.
                alphaPlanes = try alphaDecoder.decode(
                    alpha.tiles[index], in: container, shown: .zero, isExact: true)
            }
            try tile.deliver(to: sink, alpha: alphaPlanes, isPremultiplied: isPremultiplied)
        }
    }

    /// The tile is valid until the decoder's next one.
    func decodeTile(_ index: Int, with decoder: any TileDecoder, isExact: Bool) throws(ImageError)
        -> PlanarPicture
    {
        let area = layout.area(ofTile: index)
        let corner = SIMD2(area.x.lowerBound, area.y.lowerBound)
        let end = SIMD2(min(area.x.upperBound, header.width), min(area.y.upperBound, header.height))
        let planes = try decoder.decode(
            layout.tiles[index], in: container, shown: pointwiseMax(end &- corner, .zero), isExact: isExact)
        return PlanarPicture(planes: planes, matrix: matrix, origin: (corner.x, corner.y))
    }
}

extension SourceColor {
    /// A profile wins over code points, and the container's codes win over the stream's unless unspecified.
    init(profile: [UInt8]?, stated: HEIFPicture.Codes?, coded: HEIFPicture.Codes?, fitsRGB: Bool = true) {
        func first(_ code: (HEIFPicture.Codes) -> Int) -> Int {
            let unspecified = 2
            return [stated, coded].compactMap { $0.map(code) }.first { $0 != unspecified } ?? unspecified
        }
        self =
            profile.map { .profile($0, fitsRGB: fitsRGB) }
            ?? .codes(primaries: first(\.primaries), transfer: first(\.transfer), isFullRange: true)
    }
}
