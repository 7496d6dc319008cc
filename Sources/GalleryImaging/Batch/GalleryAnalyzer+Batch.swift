internal import CGalleryShims
import GalleryColor
import GallerySystem

extension GalleryAnalyzer {
    /// The number of processors that this process may use, and the default number of jobs.
    public static let processorCount = Int(gb_processor_count())

    /// How far work may run ahead if records hold no thumbnail data, so one slow file stalls no other job.
    private static let longLookahead: Int = 1024

    /// Analyzes a file on the shared threads, and stops if the task is canceled. See ``concurrencyLimit``.
    ///
    /// Throws an `ImageError` or a `CancellationError`.
    public func analyze(contentsOf file: ImagePath) async throws -> ImageRecord {
        try await whenItsTurnComes { analysis(of: .file(file), cancellation: $0) }
    }

    /// Analyzes an encoded image, such as a `Data` or an array, on the shared threads, without copying it.
    public func analyze(encoded bytes: some Sequence<UInt8> & Sendable) async throws -> ImageRecord {
        try await whenItsTurnComes { analysis(ofBytes: bytes, cancellation: $0) }
    }

    private func whenItsTurnComes(_ work: @escaping @Sendable (Cancellation) -> Analysis) async throws
        -> ImageRecord
    {
        let call = Batch(CollectionOfOne(work).makeIterator(), jobs: 1, lookahead: 1) { $0($1) }
        guard let analysis = try await call.nextWhenReady() else { throw CancellationError() }
        return try analysis.recordOrThrow()
    }

    /// Analyzes files in parallel, and returns one record each, in order.
    ///
    /// A file that cannot be read gets an `error` record. Throws only `CancellationError`.
    public func analyze(paths: [String], jobs: Int = processorCount) async throws -> [ImageRecord] {
        try await records(for: paths.map { ImagePath($0) }, jobs: jobs).reduce(into: []) { $0.append($1) }
    }

    /// Streams one record a file, in order. Memory does not grow with the number of files.
    ///
    /// `paths` may be a ``FolderScan`` or any lazy sequence. Other threads read it, one thread at a time.
    public func records(for paths: some Sequence<ImagePath> & Sendable, jobs: Int = processorCount)
        -> RecordStream
    {
        RecordStream { batch(for: paths.lazy.map(ImageInput.file).makeIterator(), jobs: jobs) }
    }

    package func batch(for inputs: some IteratorProtocol<ImageInput>, jobs: Int) -> Batch<Analysis> {
        let jobs = min(max(jobs, 1), Self.longLookahead)
        let holdsData = thumbnails != nil && thumbnailFolder == nil
        return Batch(inputs, jobs: jobs, lookahead: holdsData ? 4 * jobs : Self.longLookahead) {
            analysis(of: $0, cancellation: $1)
        }
    }
}
