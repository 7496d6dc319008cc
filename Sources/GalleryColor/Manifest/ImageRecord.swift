/// What was found in one image: a line of a manifest.
///
/// Numbers are rounded as a manifest rounds them, so a record gives the same backgrounds whether it was
/// just measured or read back.
public struct ImageRecord: Hashable, Sendable, MeasuredImage {
    /// How reading the image went.
    public enum Status: String, Codable, Sendable {
        /// The whole image was read, and it has a color.
        case ok
        /// The image was read, but no pixel is visible.
        case empty
        /// The file is cut short. The color is that of the rows that are there.
        case partial
        /// The image could not be read.
        case error
    }

    /// The path as it was given, or `-` for an image in memory.
    public package(set) var path: ImagePath
    /// How reading the image went.
    public package(set) var status: Status
    /// The format that the content has, such as `jpeg`.
    public package(set) var format: String?
    /// The width of the upright picture, in pixels.
    public package(set) var width: Int?
    /// The height of the upright picture, in pixels.
    public package(set) var height: Int?
    /// The image's color, to a hundredth of a level. Nil when the status is `empty` or `error`.
    public package(set) var color: SRGBColor?
    /// The mean alpha, from 0 to 1, to four decimals.
    public package(set) var coverage: Double?
    /// The main colors, largest share first, if the options asked for them.
    public package(set) var palette: [PaletteColor] = []
    /// Reasons to doubt the color, such as a profile that could not be applied.
    public package(set) var warnings: [ImageWarning] = []
    /// The cause, when the status is `error`.
    public package(set) var error: ImageError?
    /// Whether the file's embedded preview was measured in place of its picture.
    public package(set) var isFromThumbnail: Bool = false
    /// The extra fields that the options included.
    public package(set) var extras = ExtraValues()
    /// The thumbnails that were asked for: for each size in order, each format in order.
    public package(set) var thumbnails: [Thumbnail] = []
    /// The file's metadata, if it was asked for. The title and alt text are in ``title`` and ``alt``.
    public package(set) var metadata = ImageMetadata()
    /// A caption: the file's own title, or one that someone has added to the manifest.
    public var title: String?
    /// A description for those who cannot see the picture, from the file or from the manifest.
    public var alt: String?
    /// In a manifest, a fingerprint of each text that was copied from the file, such as `title:1a2b3c4d`.
    package var copied: String?
    /// If set, outputs also give the record's colors in this tone, ready for a page to use.
    public var tone: BackgroundTone?

    /// Creates a record for a color that an app found by its own means. Nil makes it `empty`.
    public init(path: ImagePath, color: SRGBColor?) {
        self.path = path
        self.color = color?.rounded
        status = color == nil ? .empty : .ok
    }

    /// Creates the record of an image that could not be read.
    public init(path: ImagePath, error: ImageError) {
        self.path = path
        self.error = error.at(path)
        status = .error
    }

    package init(path: ImagePath, measurement: ColorMeasurement) {
        self.init(path: path, color: measurement.color)
        // One visible pixel in a large image must not round to "nothing visible".
        coverage = color == nil ? 0 : max(measurement.coverage.rounded(places: 4), 0.0001)
        extras = measurement.extras
        palette = measurement.palette.map {
            PaletteColor(color: SRGBColor(hex: $0.color.hex) ?? $0.color, share: $0.share.rounded(places: 4))
        }
    }
}

extension SRGBColor {
    /// The color as a manifest would give it back.
    var rounded: SRGBColor { SRGBColor(levels: roundedLevels, alpha: alpha) }

    /// The levels to two decimals, as outputs show them.
    package var roundedLevels: SIMD3<Double> {
        SIMD3(levels.x.rounded(places: 2), levels.y.rounded(places: 2), levels.z.rounded(places: 2))
    }
}
