import GalleryColor

/// The pictures that a HEIC's primary one is made of, checked before libheif gets them.
///
/// libheif and its libde265 do not clear their memory. So a gap in a grid, a tile with too small an alpha
/// plane or a slice that ends early would show pixels of an earlier file.
struct HEIFPictureTree {
    private static let mostPictures: Int = 4096

    private let container: HEIFContainer
    /// The items that are coded in HEVC.
    private var coded: [(id: Int, sequence: HEVCSequence)] = []

    /// What the first coded picture says of its color.
    var streamCodes: HEIFPicture.Codes? { coded.lazy.compactMap(\.sequence.codes).first }

    /// Throws unless every picture is complete, is no larger than it claims, and fills its place.
    init(in container: HEIFContainer, limits: ImageLimits) throws(ImageError) {
        self.container = container
        var pending = [container.primary][...]
        var seen: Set<Int> = []
        while let id = pending.popFirst() {
            guard seen.insert(id).inserted else { continue }
            guard seen.count <= Self.mostPictures else {
                throw ImageError(.tooLarge, "it is made of too many pictures")
            }
            // Data that cannot be found here cannot be checked, so libheif must not get it either.
            guard let item = container.items[id], item.extents != nil || item.type == "iden" else {
                throw .damaged("HEIC", "a picture has no data in this file")
            }
            pending += container.targets(of: id, by: "dimg")
            if item.type == "hvc1" { try addCoded(id, limits: limits) }
            if item.type == "grid", try layout(of: id) == nil {
                throw .unsupported("HEIC", "its tiles are turned, cropped or made of other pictures")
            }
            if let alpha = container.alpha(of: id) {
                pending.append(alpha)
                // libheif checks only the finished picture's alpha by itself.
                if id != container.primary { try checkShape(ofAlpha: alpha, against: id) }
            }
        }
    }

    /// Decodes each picture with the decoder that libheif uses, which finds a slice that ends early.
    func checkSlices(host: any DecodingHost) throws(ImageError) {
        guard HEVCCodec.Backend.libde265.library.isAvailable else { return }
        let largest = coded.map { $0.sequence.codedSize.x * $0.sequence.codedSize.y }.max() ?? 0
        try host.reserveMemory(bytes: TiledPicture.bytesAPixel * largest)
        // libheif refuses a picture with two depths by itself.
        for (id, sequence) in coded
        where sequence.chromaFormat == 0 || sequence.chromaBits == sequence.lumaBits {
            try host.checkCancellation()
            let decoder = try HEVCCodec(backend: .libde265).makeDecoder(for: sequence.format, pixelCount: 0)
            _ = try decoder.decode(id, in: container, shown: .zero, isExact: false)
        }
    }

    private mutating func addCoded(_ id: Int, limits: ImageLimits) throws(ImageError) {
        let item = try HEVCItem(id, in: container)
        let size = item.sequence.codedSize
        try limits.allowingPadding.check(width: size.x, height: size.y)
        guard item.suitsLibheif else {
            throw .unsupported("HEIC", "a picture's data is packed in an unusual way")
        }
        coded.append((id, item.sequence))
    }

    private func checkShape(ofAlpha alpha: Int, against id: Int) throws(ImageError) {
        guard let picture = try layout(of: id), let plane = try layout(of: alpha),
            picture.crop == plane.crop, picture.orientation == plane.orientation,
            container.property("clap", of: id)?.rest == container.property("clap", of: alpha)?.rest
        else { throw .unsupported("HEIC", "a tile and its transparency differ in shape") }
    }

    /// Nil unless the item is a coded picture, or a plain grid of them. Throws if a grid has gaps.
    private func layout(of id: Int) throws(ImageError) -> HEIFPicture? {
        let firstTile = container.targets(of: id, by: "dimg").first ?? id
        guard let codec = container.items[firstTile]?.type, !["grid", "iden", "iovl"].contains(codec) else {
            return nil
        }
        return try HEIFPicture(item: id, in: container, codec: codec, title: "HEIC")
    }
}
