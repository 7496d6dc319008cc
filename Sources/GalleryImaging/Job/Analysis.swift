import GalleryColor

/// All that came of one request.
package struct Analysis: Sendable {
    package var record: ImageRecord
    /// A tiny picture as a `data:` URL, if the thumbnails' options ask for one.
    package var placeholder: String?
    package var notes = PictureNotes()
    package var route = Route()

    package init(record: ImageRecord) { self.record = record }
}
