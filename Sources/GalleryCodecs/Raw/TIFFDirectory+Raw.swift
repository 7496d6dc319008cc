import GalleryColor

/// Most raw formats are TIFF files, with directories for the sensor's data and for previews.
extension TIFFDirectory {
    // Values of the tag `photometric`.
    private static let sensorKinds: [Int?] = [32_803, 34_892]  // A color filter array, and linear raw.
    private static let previewKinds: [Int?] = [1, 2, 6]  // Gray, RGB and YCbCr.
    private static let developedKinds: [Int?] = [0, 1, 2, 3, 5]  // Gray, RGB, a palette and CMYK.
    // Values of the tag `compression`.
    private static let jpegCodes: [Int?] = [6, 7, 34_892]
    private static let jpegXLCode: Int = 52_546
    /// The color space for each value of the tag `previewColorSpace`.
    private static let previewSpaces: [Int?: SourceColor] = [
        1: .described(.srgb, .power(2.2)), 2: .srgb, 3: .adobeRGB, 4: .described(.proPhoto, .power(1.8)),
    ]

    /// Whether this first directory starts a raw file, whose small first picture must not pass for the photo.
    var startsRawFile: Bool {
        let all = withFollowers
        if self[.dngVersion] != nil || all.contains(where: { Self.sensorKinds.contains($0[.photometric]) }) {
            return true
        }
        // Some makers do not mark their data as a sensor's. A scanner's TIFF may have the same layout.
        let leadsToPicture = entry(.subdirectories) != nil && (isReduced || self[.width] == nil)
        let isDeveloped = all.contains { !$0.isReduced && Self.developedKinds.contains($0[.photometric]) }
        return self[.make] != nil && leadsToPicture && !isDeveloped
    }

    var isReadablePicture: Bool {
        !isMask && Self.previewKinds.contains(self[.photometric]) && self[.compression] != Self.jpegXLCode
            && (entry(.stripOffsets) ?? entry(.tileOffsets) ?? entry(.jpegStart)) != nil
    }

    /// Whether a picture in strips of three samples a pixel fails to state its compression. LibRaw 0.20 takes
    /// it for one in planes, and writes past the end of its memory.
    var lacksCompression: Bool {
        let isStated =
            entry(.compression).map { $0.count == 1 && $0.valueSize > 1 } == true && self[.compression] != 0
        return entry(.stripOffsets) != nil && self[.samplesPerPixel] == 3 && !isStated
    }

    /// Where its picture is, if that is one JPEG file.
    var wholeJPEG: Range<Int>? {
        guard Self.jpegCodes.contains(self[.compression]), entry(.jpegTables) == nil else { return nil }
        if entry(.stripOffsets) == nil, let start = self[.jpegStart], let size = self[.jpegSize] {
            return start..<start + size
        }
        guard entry(.stripOffsets)?.count == 1, let start = self[.stripOffsets],
            let size = self[.stripByteCounts]
        else { return nil }
        return start..<start + size
    }

    /// What a DNG says of a preview's color space.
    var previewSpace: SourceColor? { Self.previewSpaces[self[.previewColorSpace]] }
}
