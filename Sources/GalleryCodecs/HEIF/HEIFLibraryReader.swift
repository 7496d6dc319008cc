internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a HEIC through libheif, and makes up for what some of its versions get wrong.
struct HEIFLibraryReader {
    private let library: LibraryReader
    private(set) var header: ImageHeader

    init(source: ByteSource, container: HEIFContainer?, limits: ImageLimits) throws(ImageError) {
        try OptionalLibrary.heif.require(for: "read this HEIC")
        // Before 1.18 it refuses the references with two targets that iOS 18 writes. They only attach extras.
        let shared =
            container?.references.filter { ["auxl", "cdsc"].contains($0.type) && $0.to.count > 1 } ?? []
        let splice = Splice(source, replacing: shared.map { ($0.typeOffset, Array("skip".utf8)) })
        let streamCodes = try container.flatMap { container throws(ImageError) in
            try Self.checkPictures(in: container, limits: limits)
        }
        library = try LibraryReader(
            gb_heif_codec(), title: "HEIC", source: source, limits: limits, splice: splice)
        guard container != nil else { throw .damaged("HEIC", "its list of pictures cannot be read") }
        header = library.header
        if header.color == .srgb { header.color = SourceColor(profile: nil, stated: nil, coded: streamCodes) }
    }

    func decode(into sink: any PixelSink) throws(ImageError) { _ = try library.decode(into: sink) }

    /// Checks that every coded picture behind the primary one is all there, and no larger than it claims.
    /// Returns what the first says of its color.
    private static func checkPictures(in container: HEIFContainer, limits: ImageLimits) throws(ImageError)
        -> HEIFPicture.Codes?
    {
        var pending = [container.primary]
        var seen: Set<Int> = []
        var codes: HEIFPicture.Codes?
        var next = 0
        while next < pending.count, seen.count < 4096 {
            let id = pending[next]
            next += 1
            guard seen.insert(id).inserted else { continue }
            pending += container.targets(of: id, by: "dimg") + (container.alpha(of: id).map { [$0] } ?? [])
            // Data that cannot be found here cannot be checked, so libheif must not get it either.
            guard let item = container.items[id], item.extents != nil || item.type == "iden" else {
                throw .damaged("HEIC", "a picture has no data in this file")
            }
            guard item.type == "hvc1" else { continue }
            let sequence = try HEVCItem(id, in: container).sequence
            try limits.allowingPadding.check(width: sequence.codedSize.x, height: sequence.codedSize.y)
            codes = codes ?? sequence.codes
        }
        guard next == pending.count else { throw ImageError(.tooLarge, "it is made of too many pictures") }
        return codes
    }
}

extension OptionalLibrary {
    /// Reads the HEIC files that are not ordinary.
    package static let heif = OptionalLibrary("libheif", runtime: "libheif1", headers: "libheif-dev") {
        gb_heif_load().rawValue
    }
}
