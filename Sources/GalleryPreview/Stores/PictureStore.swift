import GalleryColor
import GalleryImaging

/// Where the pictures of a page are kept: inside it, in the user's own files, or in a site's folder.
protocol PictureStore: Sendable {
    /// What the store remembers of a picture until the page is written.
    associatedtype Stored: Sendable

    /// Stores a picture, and reads no more of it than that needs. Any thread may call it.
    ///
    /// `saved` is the picture's record from a manifest, which need not be measured again. An `ImageError` is
    /// the picture's fault, and any other error is the store's.
    func add(_ image: OpenImage, saved: ImageRecord?) throws -> (record: ImageRecord, stored: Stored)
}

extension GalleryAnalyzer {
    /// An image's record and, separately, its thumbnails. It is measured only if no record is `known`.
    func record(of image: OpenImage, known: ImageRecord?, thumbnails specs: [ThumbnailSpec])
        throws(ImageError) -> (record: ImageRecord, thumbnails: [Thumbnail])
    {
        if let known { return (known, try image.thumbnails(specs)) }
        var record = try record(of: image, thumbnails: specs)
        let thumbnails = exchange(&record.thumbnails, with: [])
        return (record, thumbnails)
    }
}
