import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// One page of a gallery, whose picture is in a store.
package struct Slide<Store: PictureStore>: Sendable {
    package var record: ImageRecord
    /// Why it has no picture, if it should have one.
    package private(set) var problem: ImageError?
    /// What its file says about it.
    package private(set) var metadata = PictureMetadata()
    package private(set) var stored: Store.Stored?

    /// A page that has only a color, or a saved error.
    package init(record: ImageRecord) {
        self.record = record
        problem = record.error
    }

    init(record: ImageRecord, metadata: PictureMetadata, stored: Store.Stored) {
        self.record = record
        self.metadata = metadata
        self.stored = stored
    }

    /// Opens a picture, and puts it into the store. It throws only if the store itself fails.
    package init(
        _ input: ImageInput, saved: ImageRecord?, in store: Store, limits: ImageLimits, readsMetadata: Bool,
        cancellation: Cancellation
    ) throws {
        do {
            self = try ResourceGate.shared.run {
                let image = try OpenImage(input, limits, cancellation: cancellation)
                let metadata = readsMetadata ? try image.file.metadata() : PictureMetadata()
                let (record, stored) = try store.add(image, saved: saved)
                return Slide(record: record, metadata: metadata, stored: stored)
            }
        } catch let error as ImageError {
            self = Slide(record: saved ?? ImageRecord(path: input.path, error: error))
            problem = error
        }
    }

    package func figure(from store: Store) throws -> PageFigure {
        if let problem { return PageFigure(problem: problem) }
        return PageFigure(
            content: try stored.map { .image(try store.image(of: $0)) } ?? .blank, metadata: metadata)
    }
}
