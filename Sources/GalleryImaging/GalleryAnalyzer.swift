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
    public static let defaultMaxPixels: Int = 512_000_000

    package var request = Request()

    /// What to measure.
    public var options: MeasureOptions {
        get { request.options }
        set { request.options = newValue }
    }

    /// Whether to read every pixel. Otherwise, a large image's mean may be estimated to within a level, and its
    /// palette and extra fields from a part of its pixels.
    public var isExact: Bool {
        get { request.isExact }
        set { request.isExact = newValue }
    }

    /// Images with more pixels than this are refused before they are decoded.
    public var maxPixels: Int {
        get { request.maxPixels }
        set { request.maxPixels = newValue }
    }

    /// The formats to read, by their ids in ``formats``. Any other is refused. Nil stands for the default ones, which
    /// no later release adds to.
    public var acceptedFormats: Set<String>? {
        get { request.formats }
        set { request.formats = newValue }
    }

    /// Whether a HEIC's own thumbnail may stand for it, which is many times faster and right to within 3 levels.
    /// It does so only for the plain mean of the whole picture, and only if it agrees with one decoded tile.
    public var usesThumbnails: Bool {
        get { request.usesEmbeddedPreview }
        set { request.usesEmbeddedPreview = newValue }
    }

    /// The small copies to make of each picture, from the same pass over its file.
    public var thumbnails: ThumbnailOptions? {
        get { request.thumbnails }
        set { request.thumbnails = newValue }
    }

    /// Whether a record gets the file's title, alt text and `metadata`.
    public var includesMetadata: Bool {
        get { request.includesMetadata }
        set { request.includesMetadata = newValue }
    }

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
        try analysis(of: .file(file)).record.orThrow()
    }

    /// Analyzes an encoded image in memory, such as a `Data` or an array, without copying it.
    public func analyze(bytes: some Sequence<UInt8>) throws(ImageError) -> ImageRecord {
        try analysis(ofBytes: bytes).record.orThrow()
    }

    func analysis(ofBytes bytes: some Sequence<UInt8>, cancellation: Cancellation? = nil) -> Analysis {
        func run(_ buffer: UnsafeBufferPointer<UInt8>) -> Analysis {
            analysis(of: .borrowed(.init(UnsafeRawBufferPointer(buffer))), cancellation: cancellation)
        }
        return bytes.withContiguousStorageIfAvailable(run) ?? Array(bytes).withUnsafeBufferPointer(run)
    }

    /// Analyzes pixels that an app has decoded itself.
    public func analyze(pixels: PixelBuffer) -> ColorMeasurement { pixels.measure(options) }

    /// Opens an image once, and serves the request. A failure is a record too.
    ///
    /// `narrow` sees the bytes first, and may drop from the request what its caller already has for them.
    package func analysis(
        of input: ImageInput, cancellation: Cancellation? = nil,
        narrowing narrow: (inout Request, ByteSource) -> Void = { _, _ in }
    ) -> Analysis {
        var route = Route()
        var analysis: Analysis
        do {
            analysis = try input.withSource(cancellation: cancellation) { source throws(ImageError) in
                var request = request
                if case .named = input { request.formats = request.formats ?? Set(ImageFormat.all.map(\.id)) }
                narrow(&request, source)
                var job = Job(request: request, source: source, path: input.path, cache: cache)
                defer { route = job.route }
                return try job.run()
            }
        } catch {
            analysis = Analysis(record: ImageRecord(path: input.path, error: error))
        }
        analysis.route = route
        return analysis
    }

    /// The plain record of another file, for work that is inside a job already, and so must not wait for a turn.
    package static func record(withinJobOf file: ImagePath) -> ImageRecord? {
        guard let source = try? ByteSource(path: file) else { return nil }
        var job = Job(request: Request(), source: source, path: file, cache: nil)
        return try? job.run().record
    }
}

extension ImageRecord {
    /// The record, unless it is that of a failure.
    package func orThrow() throws(ImageError) -> ImageRecord {
        if let error { throw error }
        return self
    }
}
