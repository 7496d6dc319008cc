import GalleryColor
import GalleryImaging
import GallerySystem

/// Where the pictures of a page are kept: inside it, in the user's own files, or in a site's folder.
package protocol PictureStore: Sendable {
    /// What the store remembers of a picture until the page is written.
    associatedtype Stored: Sendable

    /// Reads a picture, and keeps it unless the result's record is an error. Any thread may call it.
    ///
    /// `saved` is its record from a manifest, which need not be measured again. Throws if the store itself fails.
    func add(_ input: ImageInput, saved: ImageRecord?, cancellation: Cancellation) throws -> (
        Analysis, Stored?
    )

    func image(of stored: Stored) throws -> PageFigure.Image
}

/// One page of a gallery, whose picture is in a store.
package struct Slide<Store: PictureStore>: Sendable {
    package var record: ImageRecord
    /// Why it has no picture, if it should have one.
    package private(set) var problem: ImageError?
    package private(set) var notes = PictureNotes()
    package private(set) var stored: Store.Stored?

    /// A page that has only a color, or a saved error.
    package init(record: ImageRecord) {
        self.record = record
        problem = record.error
    }

    init(record: ImageRecord, notes: PictureNotes, stored: Store.Stored) {
        self.record = record
        self.notes = notes
        self.stored = stored
    }

    package init(_ input: ImageInput, saved: ImageRecord?, in store: Store, cancellation: Cancellation) throws
    {
        let (analysis, stored) = try store.add(input, saved: saved, cancellation: cancellation)
        record = saved ?? analysis.record
        problem = analysis.record.error
        notes = analysis.notes
        self.stored = stored
    }

    package func figure(from store: Store) throws -> PageFigure {
        if let problem { return PageFigure(problem: problem) }
        return PageFigure(content: try stored.map { .image(try store.image(of: $0)) } ?? .blank, notes: notes)
    }
}
