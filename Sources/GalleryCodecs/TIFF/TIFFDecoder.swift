internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Reads a TIFF's first full picture through libtiff, and makes up for what that library gets wrong.
struct TIFFDecoder: FileDecoder {
    /// libtiff loads every tag with the header, so a longer one is hidden unless the picture needs it.
    /// Photoshop keeps all of its layers in one.
    private static let longestIdleTag: Int = 1 << 16
    private static let neededTags: [TIFFDirectory.Tag] = [
        .stripOffsets, .stripByteCounts, .tileOffsets, .tileByteCounts, .colorMap, .jpegTables, .profile,
    ]
    /// libtiff silently ignores these tags if the file ends inside their data.
    private static let metadataTags: [TIFFDirectory.Tag] = [.profile, .xmp, .iptc, .photoshop]

    private let source: ByteSource
    private let directory: TIFFDirectory
    private let library: LibraryReader
    private(set) var header: ImageHeader

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        let first = TIFFDirectory(source: source)
        let pictures = first.isReduced ? first.withFollowers : []
        let full = pictures.first { !$0.isReduced && !$0.isMask && $0.pixelCount > 0 }
        // Without this, a file that is cut before its full picture would be measured by its embedded preview.
        guard full != nil || pictures.allSatisfy({ $0.offset < source.size }) else { throw .cutShort("TIFF") }
        try self.init(source: source, directory: full ?? first, limits: limits)

        // The file's orientation and color space may be stated only in the embedded preview's directory.
        if directory.orientation == nil { header.orientation = first.orientation ?? .upright }
        guard header.color == .srgb else { return }
        if full != nil, let profile = try first.profile() {
            header.color = .profile(profile)
        } else if first.directory(at: .exifDirectory)?.saysAdobeRGB == true {
            header.color = .adobeRGB
        }
    }

    init(source: ByteSource, directory: TIFFDirectory, limits: ImageLimits) throws(ImageError) {
        self.source = source
        self.directory = directory
        let metadata = Self.metadataTags.compactMap(directory.entry)
        guard metadata.allSatisfy({ $0.range.upperBound <= source.size }) else { throw .cutShort("TIFF") }
        var settings = gb_settings()
        // OpenCV writes alpha without the tag that says so, and libtiff then takes it for unknown data.
        settings.extra_sample_is_alpha = directory.entry(.extraSamples) == nil
        library = try LibraryReader(
            gb_tiff_codec(), title: "TIFF", source: source, limits: limits,
            splice: Self.file(startingWith: directory, in: source), settings: settings)
        header = library.header
    }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let extent = try library.decode(into: sink)
        try TIFFChecksums(source: source, directory: directory, header: header).verify()
        return extent
    }

    /// The file with `directory` as its first, and with that directory's long, unneeded tags hidden.
    private static func file(startingWith directory: TIFFDirectory, in source: ByteSource) -> Splice {
        func field(_ value: Int, size: Int) -> [UInt8] {
            let bytes = [UInt8](bigEndian: value, size: size)
            return directory.isLittleEndian ? bytes.reversed() : bytes
        }
        let idle = directory.entries.filter { entry in
            entry.count * entry.valueSize > longestIdleTag
                && !neededTags.contains { $0.rawValue == entry.number }
        }
        // With a count of 1, a tag's values lie in its entry.
        let counts = idle.map {
            (offset: $0.countField.lowerBound, bytes: field(1, size: $0.countField.count))
        }
        let start = (offset: directory.word, bytes: field(directory.offset, size: directory.word))
        return Splice(source, replacing: [start] + counts)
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
