internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a TIFF's first picture through libtiff, and makes up for what that library gets wrong.
struct TIFFDecoder: FileDecoder {
    /// libtiff loads every tag with the header, so a longer one is hidden unless the picture needs it.
    /// Photoshop keeps all of its layers in one.
    private static let longestIdleTag: Int = 1 << 16
    private static let neededTags: [TIFFDirectory.Tag] = [
        .stripOffsets, .stripByteCounts, .tileOffsets, .tileByteCounts, .colorMap, .jpegTables, .profile,
    ]
    /// libtiff passes over these where the file ends before they do.
    private static let metadataTags: [TIFFDirectory.Tag] = [.profile, .xmp, .iptc, .photoshop]

    private let source: ByteSource
    private let directory: TIFFDirectory
    private let library: LibraryReader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        directory = TIFFDirectory(source: source, range: 0..<source.size)
        let metadata = Self.metadataTags.compactMap(directory.entry)
        guard metadata.allSatisfy({ $0.range.upperBound <= source.size }) else { throw .cutShort("TIFF") }
        var settings = gb_settings()
        // OpenCV writes alpha without the tag that says so, and libtiff then takes it for unknown data.
        settings.extra_sample_is_alpha = directory.entry(.extraSamples) == nil
        library = try LibraryReader(
            gb_tiff_codec(), title: "TIFF", source: source, limits: limits,
            splice: Self.hidingIdleTags(of: directory, in: source), settings: settings)
    }

    var header: ImageHeader { library.header }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let extent = try library.decode(into: sink)
        try TIFFChecksums(source: source, directory: directory, header: header).verify()
        return extent
    }

    /// With a count of 1, a tag's values lie in its entry.
    private static func hidingIdleTags(of directory: TIFFDirectory, in source: ByteSource) -> Splice {
        let idle = directory.entries.filter { entry in
            entry.count * entry.valueSize > longestIdleTag
                && !neededTags.contains { $0.rawValue == entry.number }
        }
        let replacements = idle.map { entry in
            let one = [UInt8](bigEndian: 1, size: entry.countField.count)
            return (
                offset: entry.countField.lowerBound, bytes: directory.isLittleEndian ? one.reversed() : one
            )
        }
        return Splice(source, replacing: replacements)
    }
}

extension ImageFormat {
    static let tiff = ImageFormat(
        id: "tiff", title: "TIFF", extensions: ["tif", "tiff"], library: .tiff, decoder: TIFFDecoder.self,
        findMetadata: { $0.findInTIFF($1) },
        matches: { $0.startsWith("II*\0", "MM\0*", "II+\0", "MM\0+") })
}

extension OptionalLibrary {
    /// Reads TIFF.
    package static let tiff = OptionalLibrary("libtiff", runtime: "libtiff6", headers: "libtiff-dev") {
        gb_tiff_load().rawValue
    }
}
