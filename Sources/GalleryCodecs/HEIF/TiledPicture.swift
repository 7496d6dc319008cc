internal import CGalleryShims
import GalleryColor

/// Reads an ordinary HEIC picture a tile at a time, so that memory does not grow with its size.
struct TiledPicture {
    /// The filters smooth block edges, which changes what clips. They take a sixth of the time, and up to this
    /// quantizer they move pixels by a level or two.
    private static let coarsestUnfiltered: Int = 30
    /// For each pixel of a tile: a few frames in the decoder, and its tables.
    private static let bytesAPixel: Int = 12

    let header: ImageHeader
    let layout: HEIFPicture

    private let container: HEIFContainer
    private let alpha: HEIFPicture?
    private let chosenBackend: HEVCDecoder.Backend?
    private let sequence: HEVCSequence
    private let matrix: gb_matrix

    /// Nil if the picture is an odd one, or if no HEVC decoder is installed. Tests name a `backend`.
    init?(item: Int, in container: HEIFContainer, limits: ImageLimits, backend: HEVCDecoder.Backend? = nil)
        throws(ImageError)
    {
        guard let layout = try HEIFPicture(item: item, in: container, codec: "hvc1", title: "HEIC") else {
            return nil
        }
        try limits.check(width: layout.crop.x.count, height: layout.crop.y.count)
        // A crop must not hide a picture that is past the limit. Padding to whole tiles may double a small one.
        try limits.allowingPadding.check(width: layout.gridSize.width, height: layout.gridSize.height)
        guard layout.profile?.count ?? 0 <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        let sequence = try HEVCItem(layout.tiles[0], in: container).sequence
        let codes = layout.codes ?? sequence.codes ?? HEIFPicture.Codes()
        guard sequence.lumaBits <= 12, sequence.chromaFormat == 0 || sequence.chromaBits == sequence.lumaBits,
            sequence.chromaFormat == 0 || sequence.codes?.matrix != 0,
            var matrix = PlanarPicture.matrix(
                code: sequence.chromaFormat == 0 ? 2 : codes.matrix, isFullRange: codes.isFullRange),
            HEVCDecoder.Backend.best(forPixels: 0) != nil
        else { return nil }

        if let id = container.alpha(of: item) {
            guard let alpha = try HEIFPicture(item: id, in: container, codec: "hvc1", title: "HEIC"),
                alpha.tileSize == layout.tileSize, alpha.gridSize == layout.gridSize,
                case let alphaSequence = try HEVCItem(alpha.tiles[0], in: container).sequence,
                alphaSequence.lumaBits == sequence.lumaBits, alphaSequence.size == sequence.size,
                alphaSequence.chromaFormat == 0 || alphaSequence.chromaBits == sequence.lumaBits
            else { return nil }
            self.alpha = alpha
        } else {
            guard container.alpha(of: layout.tiles[0]) == nil else { return nil }
            alpha = nil
        }
        // Other tools get their pixels from libheif, and a placeholder's hash should be the one that they would make.
        // HDR keeps its depth, since it would band.
        let transfer = [layout.codes, sequence.codes].compactMap {
            $0.flatMap { TransferCurve.named(byCode: $0.transfer) }
        }
        matrix.is_coarse = !transfer.contains(where: \.isHighRange)
        self.matrix = matrix
        self.container = container
        self.layout = layout
        self.sequence = sequence
        chosenBackend = backend
        header = ImageHeader(
            width: layout.crop.x.count, height: layout.crop.y.count, orientation: layout.orientation,
            color: SourceColor(profile: layout.profile, stated: layout.codes, coded: sequence.codes),
            isCostlyToSurvey: true)
    }

    /// Choosing loads the library, so it waits until a tile is to be decoded.
    var backend: HEVCDecoder.Backend {
        chosenBackend ?? .best(forPixels: header.area.pixelCount) ?? .libde265
    }

    var isOpaque: Bool { alpha == nil }

    var workingBytes: Int {
        let planes = (isOpaque ? 1 : 2) * (sequence.lumaBits > 8 ? 2 : 1)
        return planes * Self.bytesAPixel * sequence.codedSize.x * sequence.codedSize.y
    }

    func decode(into sink: any PixelSink) throws(ImageError) {
        try sink.reserveMemory(bytes: workingBytes)
        let decoder = try HEVCDecoder(backend)
        let alphaDecoder = isOpaque ? nil : try HEVCDecoder(backend)
        defer { withExtendedLifetime((decoder, alphaDecoder)) {} }
        let isPremultiplied = !container.targets(of: layout.id, by: "prem").isEmpty
        for index in layout.tiles.indices {
            let tile = try decodeTile(index, with: decoder, isExact: true)
            var alphaPlanes: gb_planes?
            if let alpha, let alphaDecoder {
                let planes = try alphaDecoder.decode(
                    HEVCItem(alpha.tiles[index], in: container), skipsFilters: false)
                guard planes.bits == tile.planes.bits else {
                    throw .damaged("HEIC", "its tiles differ in depth")
                }
                alphaPlanes = planes
            }
            try tile.deliver(to: sink, alpha: alphaPlanes, isPremultiplied: isPremultiplied)
        }
    }

    /// The tile is valid until the decoder's next one.
    func decodeTile(_ index: Int, with decoder: HEVCDecoder, isExact: Bool) throws(ImageError)
        -> PlanarPicture
    {
        let item = try HEVCItem(layout.tiles[index], in: container)
        guard item.sequence.lumaBits == sequence.lumaBits, item.sequence.chromaFormat == sequence.chromaFormat
        else {
            throw .damaged("HEIC", "its tiles differ in depth")
        }
        let isFine = (item.quantizer ?? .max) <= Self.coarsestUnfiltered
        var planes = try decoder.decode(item, skipsFilters: !isExact && isFine)
        // Some phones fill the part of a tile that overhangs the picture with zeros, which look like a hole.
        let area = layout.area(ofTile: index)
        planes.width = Int32(max(min(area.x.upperBound, header.width) - area.x.lowerBound, 0))
        planes.height = Int32(max(min(area.y.upperBound, header.height) - area.y.lowerBound, 0))
        guard !gb_planes_have_hole(&planes) else {
            throw .damaged("HEIC", "part of a tile cannot be decoded")
        }
        return PlanarPicture(planes: planes, matrix: matrix, origin: (area.x.lowerBound, area.y.lowerBound))
    }
}

extension SourceColor {
    /// A profile wins over code points, and those of the container win where they say anything.
    init(profile: [UInt8]?, stated: HEIFPicture.Codes?, coded: HEIFPicture.Codes?) {
        func first(_ code: (HEIFPicture.Codes) -> Int) -> Int {
            let unspecified = 2
            return [stated, coded].compactMap { $0.map(code) }.first { $0 != unspecified } ?? unspecified
        }
        self =
            profile.map { .profile($0, fitsRGB: true) }
            ?? .codes(primaries: first(\.primaries), transfer: first(\.transfer), isFullRange: true)
    }
}
