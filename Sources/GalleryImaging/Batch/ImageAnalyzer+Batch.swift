internal import CGalleryShims
import GalleryColor
import GallerySystem

extension ImageAnalyzer {
    /// The number of processors that this process may use, and the default number of jobs.
    public static let processorCount = Int(gb_processor_count())

    /// Analyzes a file on a thread of its own, and stops if the task is canceled.
    ///
    /// Throws an `ImageError` or a `CancellationError`.
    public func analyze(contentsOf file: ImagePath) async throws -> ImageRecord {
        try await analyze(input: .file(file))
    }

    /// The same for an encoded image in memory.
    public func analyze(encoded bytes: some Sequence<UInt8>) async throws -> ImageRecord {
        try await analyze(input: .bytes(Array(bytes)))
    }

    private func analyze(input: ImageInput) async throws -> ImageRecord {
        let pool = pool(for: CollectionOfOne(input).makeIterator(), jobs: 1)
        guard let record = try await pool.nextWhenReady() else { throw CancellationError() }
        if let error = record.error { throw error }
        return record
    }

    /// Analyzes files in parallel, and returns one record each, in order.
    ///
    /// A file that cannot be read gets an `error` record. Throws only `CancellationError`.
    public func analyze(paths: [String], jobs: Int = processorCount) async throws -> [ImageRecord] {
        try await records(for: paths.map { ImagePath($0) }, jobs: jobs).reduce(into: []) { $0.append($1) }
    }

    /// Streams one record a file, in order. Memory does not grow with the number of files.
    ///
    /// `paths` may be a ``FolderScan``, or any lazy sequence. It is read on other threads, one at a time.
    public func records(for paths: some Sequence<ImagePath> & Sendable, jobs: Int = processorCount)
        -> RecordStream
    {
        RecordStream { pool(for: paths.lazy.map(ImageInput.file).makeIterator(), jobs: jobs) }
    }

    package func pool(for inputs: some IteratorProtocol<ImageInput>, jobs: Int) -> OrderedPool<ImageRecord> {
        // Records are small, so a long lookahead is cheap, and one slow file does not idle the other jobs.
        OrderedPool(jobs: min(jobs, 1024), inputs: inputs, lookahead: 1024) {
            record(for: $0, cancellation: $1)
        }
    }
}
