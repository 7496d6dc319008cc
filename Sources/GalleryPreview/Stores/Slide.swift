import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// One page of a gallery, whose picture is in a store.
struct Slide<Store: PictureStore>: Sendable {
    var record: ImageRecord
    /// Why the slide has no picture, if it should have one.
    private(set) var problem: ImageError?
    /// The metadata in the picture's file.
    private(set) var metadata: PictureMetadata
    var stored: Store.Stored?

    init(record: ImageRecord, metadata: PictureMetadata = PictureMetadata(), stored: Store.Stored? = nil) {
        self.record = record
        self.metadata = metadata
        self.stored = stored
    }

    /// Opens a page's picture, and puts it into the store. It throws only if the store itself fails.
    init(
        _ page: Gallery.Page, in store: Store, limits: ImageLimits, readsMetadata: Bool,
        cancellation: Cancellation
    ) throws {
        let saved = page.record
        guard let input = page.picture else {
            // The page has only a color, or a saved error.
            self = Slide(record: saved ?? ImageRecord(path: "", color: nil))
            problem = record.error
            return
        }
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

    var facts: PictureOrder.Facts { (record, metadata.taken) }

    func figure(showing image: (Store.Stored) throws -> PageFigure.Image) rethrows -> PageFigure {
        if let problem { return PageFigure(problem: problem) }
        return PageFigure(
            content: try stored.map { .image(try image($0)) } ?? .blank, metadata: metadata)
    }
}
