@_exported import Foundation
@_exported import GalleryColor
@_exported import GalleryImaging

extension GalleryAnalyzer {
    /// Analyzes an encoded image on the shared threads. Throws an `ImageError` or a `CancellationError`.
    public func analyze(data: Data) async throws -> ImageRecord { try await analyze(encoded: data) }

    /// Analyzes a file on the shared threads. Throws an `ImageError` or a `CancellationError`.
    public func analyze(contentsOf url: URL) async throws -> ImageRecord {
        try await analyze(contentsOf: ImagePath(fileURL: url))
    }

    /// Analyzes a file on the calling thread. Its label differs so top-level code picks the async one.
    public func analyze(file url: URL) throws(ImageError) -> ImageRecord {
        try analyze(file: ImagePath(fileURL: url))
    }
}

extension ImagePath {
    /// The path of a local file URL. Any other URL is refused, since nothing is ever fetched.
    public init(fileURL url: URL) throws(ImageError) {
        guard url.isFileURL, ["", "localhost"].contains(url.host ?? "") else {
            throw ImageError(
                .unreadable, "only the URL of a local file is read; download it, and pass its data",
                path: ImagePath(url.absoluteString))
        }
        self.init(url.path)
    }
}

extension ImageError: LocalizedError {
    /// The path and the cause.
    public var errorDescription: String? { description }
}

extension HashError: LocalizedError {
    /// What is wrong with the hash.
    public var errorDescription: String? { description }
}

extension PixelBuffer.GeometryError: LocalizedError {
    /// What was asked for and what was there.
    public var errorDescription: String? { description }
}

extension ResultCache.Failure: LocalizedError {
    /// The cache's path and the cause.
    public var errorDescription: String? { description }
}
