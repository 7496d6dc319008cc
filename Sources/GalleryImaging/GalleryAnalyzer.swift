import GalleryCodecs
import GalleryColor
import GallerySystem

/// Finds the color of images as a color-managed browser shows them: the first frame, turned upright,
/// converted to sRGB, with each pixel weighted by its alpha.
///
/// The content of a file picks its decoder, never its extension. An analyzer can be used from any thread.
///
/// ```swift
/// let analyzer = GalleryAnalyzer(options: MeasureOptions(include: [.thumbHash, .accent]))
/// let record = try analyzer.analyze(path: "pier.heic")
/// print(record.color, record.width, record.thumbHash)
/// ```
public struct GalleryAnalyzer: Sendable {
    /// The default for ``maxPixels``.
    public static let defaultMaxPixels: Int = ImageLimits.defaultPixels

    /// What to measure.
    public var options: MeasureOptions

    /// Whether to read every pixel. Otherwise, a large image's mean may be estimated to within a level, and
    /// its palette and extra fields from a part of its pixels.
    public var isExact: Bool

    /// Images with more pixels than this are refused before they are decoded.
    public var maxPixels: Int

    /// The formats to read, by their ids in ``formats``. Any other is refused. Nil means the default formats,
    /// a set that later releases will not extend.
    public var acceptedFormats: Set<String>?

    /// Whether a HEIC's embedded preview may be measured instead: many times faster, and within 3 levels. It
    /// is used only for the plain mean of the whole picture, and only if it agrees with one decoded tile.
    public var usesThumbnails: Bool = false

    /// The thumbnails to make of each picture, from the same pass over its file.
    public var thumbnails: ThumbnailOptions?

    /// A folder to write the thumbnails into, which is created if needed. Each then has a `path` in place of
    /// its `data`, and those that are there already are not made again.
    public var thumbnailFolder: ImagePath?

    /// Whether a record gets the file's title, alt text and `metadata`.
    public var includesMetadata: Bool = false

    /// Where the records of files are kept between runs, if anywhere.
    public var cache: ResultCache?

    /// Whether an analysis has the capture time, even if its record does not.
    package var readsCaptureTime: Bool = false

    /// Creates an analyzer.
    public init(
        options: MeasureOptions = MeasureOptions(), exact: Bool = false, maxPixels: Int = defaultMaxPixels,
        cache: ResultCache? = nil
    ) {
        self.options = options
        isExact = exact
        self.maxPixels = maxPixels
        self.cache = cache
    }

    /// Analyzes a file. A truncated JPEG, PNG or GIF gives a `partial` record, and any other failure throws.
    public func analyze(path: String) throws(ImageError) -> ImageRecord {
        try analyze(file: ImagePath(path))
    }

    /// Analyzes a file whose name need not be UTF-8.
    public func analyze(file: ImagePath) throws(ImageError) -> ImageRecord {
        try analysis(of: .file(file)).recordOrThrow()
    }

    /// Analyzes an encoded image in memory, such as a `Data` or an array, without copying it.
    public func analyze(bytes: some Sequence<UInt8>) throws(ImageError) -> ImageRecord {
        try analysis(ofBytes: bytes).recordOrThrow()
    }

    func analysis(ofBytes bytes: some Sequence<UInt8>, cancellation: Cancellation? = nil) -> Analysis {
        func run(_ buffer: UnsafeBufferPointer<UInt8>) -> Analysis {
            analysis(
                of: .memory(.init(borrowing: UnsafeRawBufferPointer(buffer))), cancellation: cancellation)
        }
        return bytes.withContiguousStorageIfAvailable(run) ?? Array(bytes).withUnsafeBufferPointer(run)
    }

    /// Analyzes pixels that an app has decoded itself.
    public func analyze(pixels: PixelBuffer) -> ColorMeasurement { pixels.measure(options) }
}
