import GalleryCodecs
import GalleryColor
import GallerySystem

/// Finds the color of images as a color-managed browser shows them: the first frame, turned upright,
/// converted to sRGB, with each pixel weighted by its alpha.
///
/// The content of a file picks its decoder, never its extension. An analyzer can be used from any thread.
///
/// ```swift
/// let analyzer = ImageAnalyzer(options: MeasureOptions(include: [.thumbHash, .accent]))
/// let record = try analyzer.analyze(path: "pier.heic")
/// print(record.color, record.width, record.thumbHash)
/// ```
public struct ImageAnalyzer: Sendable {
    /// The default for ``maxPixels``.
    public static let defaultMaxPixels: Int = 512_000_000

    /// What to measure.
    public var options: MeasureOptions
    /// Whether to read every pixel. Otherwise, a large image's mean may be estimated to within a level, and its
    /// palette and extra fields from a part of its pixels.
    public var isExact: Bool
    /// Images with more pixels than this are refused before they are decoded.
    public var maxPixels: Int
    /// Whether a HEIC's own thumbnail may stand for it, which is many times faster and right to within 3 levels.
    /// It does so only for the plain mean of the whole picture, and only if it agrees with one decoded tile.
    public var usesThumbnails: Bool = false
    /// Where the records of files are kept between runs, if anywhere.
    public var cache: ResultCache?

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

    /// Analyzes a file. A cut JPEG, PNG or GIF gives a `partial` record, and any other failure throws.
    public func analyze(path: String) throws(ImageError) -> ImageRecord {
        try analyze(file: ImagePath(path))
    }

    /// Analyzes a file whose name need not be UTF-8.
    public func analyze(file: ImagePath) throws(ImageError) -> ImageRecord {
        let record = record(for: .file(file))
        if let error = record.error { throw error }
        return record
    }

    /// Analyzes an encoded image in memory, such as a `Data` or an array, without copying it.
    public func analyze(bytes: some Sequence<UInt8>) throws(ImageError) -> ImageRecord {
        func analyze(_ buffer: UnsafeBufferPointer<UInt8>) -> Result<ImageRecord, ImageError> {
            ByteSource(borrowing: UnsafeRawBufferPointer(buffer)).checked { source throws(ImageError) in
                try measure(source, path: ImageInput.unnamed).record
            }
        }
        return try
            (bytes.withContiguousStorageIfAvailable(analyze) ?? Array(bytes).withUnsafeBufferPointer(analyze))
            .get()
    }

    /// Analyzes pixels that an app has decoded itself.
    public func analyze(pixels: PixelBuffer) -> ColorMeasurement { pixels.measure(options) }

    package func record(for input: ImageInput, cancellation: Cancellation? = nil) -> ImageRecord {
        do {
            return try input.withSource(cancellation: cancellation) { source throws(ImageError) in
                try lookUp(source, path: input.path) { () throws(ImageError) in
                    try measure(source, path: input.path)
                }
            }
        } catch {
            return ImageRecord(path: input.path, error: error)
        }
    }

    private func measure(_ source: ByteSource, path: ImagePath) throws(ImageError) -> MeasuringJob.Outcome {
        try job(for: source).run(path: path)
    }

    /// Reads the header.
    func job(for source: ByteSource) throws(ImageError) -> MeasuringJob {
        let (format, decoder) = try ImageFormat.open(source, limits: ImageLimits(pixels: maxPixels))
        return MeasuringJob(
            format: format, decoder: decoder, options: options, isExact: isExact,
            cancellation: source.cancellation, usesThumbnails: usesThumbnails)
    }
}
