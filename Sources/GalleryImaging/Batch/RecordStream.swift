import GalleryColor
import GallerySystem

/// The records of a batch, in input order, each as soon as it is ready.
///
/// Work starts with the iteration, stays a bounded distance ahead of it, and stops when the task is canceled
/// or the iterator is released. Top-level code keeps its iterator after a `break`, but a function does not.
public struct RecordStream: AsyncSequence, Sendable {
    /// Delivers a batch's records.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let batch: Batch<Analysis>

        /// The next record. Throws `CancellationError` if the task is canceled, and nothing else.
        public mutating func next() async throws -> ImageRecord? { try await batch.nextWhenReady()?.record }
    }

    let start: @Sendable () -> Batch<Analysis>

    /// Starts the batch.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(batch: start()) }
}
