internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a HEIC through libheif, and makes up for what some of its versions get wrong.
struct HEIFLibraryReader {
    private let library: LibraryReader
    private let pictures: HEIFPictureTree
    private(set) var header: ImageHeader

    init(source: ByteSource, container: HEIFContainer?, limits: ImageLimits) throws(ImageError) {
        try OptionalLibrary.heif.require(for: "read this HEIC")
        // libheif before 1.18 refuses the two-target references that iOS 18 writes. They only attach extras.
        let shared =
            container?.references.filter { ["auxl", "cdsc"].contains($0.type) && $0.to.count > 1 } ?? []
        let splice = Splice(source, replacing: shared.map { ($0.typeOffset, Array("skip".utf8)) })
        let pictures = try container.map { container throws(ImageError) in
            try HEIFPictureTree(in: container, limits: limits)
        }
        library = try LibraryReader(
            gb_heif_codec(), title: "HEIC", source: source, limits: limits, splice: splice)
        guard let pictures else { throw .damaged("HEIC", "its list of pictures cannot be read") }
        self.pictures = pictures
        header = library.header
        if header.color == .srgb {
            header.color = SourceColor(profile: nil, stated: nil, coded: pictures.streamCodes)
        }
        if let container { header.color = container.addingPeak(of: container.primary, to: header.color) }
    }

    func decode(into sink: any PixelSink) throws(ImageError) {
        try pictures.checkSlices(host: sink)
        _ = try library.decode(into: sink)
    }
}

extension OptionalLibrary {
    /// Reads the HEIC files that are not ordinary.
    package static let heif = OptionalLibrary("libheif", runtime: "libheif1", headers: "libheif-dev") {
        gb_heif_load().rawValue
    }
}
