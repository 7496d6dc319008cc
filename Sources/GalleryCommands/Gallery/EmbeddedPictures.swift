import GalleryColor
import GalleryImaging
import GalleryPreview
import GallerySystem

/// A gallery's records and its pictures, each from one decode. A page's style needs every color before the first
/// picture can be written, so the pictures wait in a spool.
struct EmbeddedPictures {
    private typealias Decoded = (record: ImageRecord?, picture: Result<Rendition, ImageError>?)

    private struct Stored {
        let width: Int
        let height: Int
        let mediaType: String
        let placeholder: String?
        let place: Range<Int>
    }

    private(set) var records: [ImageRecord] = []
    private let spool: Spool
    /// Nil for a page that has no file.
    private var pictures: [Result<Stored, ImageError>?] = []

    init(of gallery: Gallery, plan: RenditionPlan, spoolFolder: ImagePath, console: Console) throws {
        spool = try Spool(in: spoolFolder)
        let analyzer = gallery.analyzer
        try gallery.makePictures {
            Self.decode($0, analyzer: analyzer, plan: plan, cancellation: $1)
        } then: { decoded in
            guard let record = decoded.record else { return }
            if gallery.pages[records.count].record == nil { console.reportProblems(of: record) }
            records.append(record)
            switch decoded.picture {
            case .success(let file):
                let stored = Stored(
                    width: file.width, height: file.height, mediaType: file.mediaType,
                    placeholder: file.placeholder, place: try spool.add(file.bytes))
                pictures.append(.success(stored))
            case .failure(let error): pictures.append(.failure(error))
            case nil: pictures.append(nil)
            }
        }
    }

    /// Throws an `ImageError` for a picture that could not be read, or a `SystemError`.
    func picture(ofPage page: Int) throws -> GalleryPage.Picture {
        guard let stored = try pictures[page]?.get() else { return .blank }
        let bytes = try spool.bytes(in: stored.place)
        var file = Rendition(
            width: stored.width, height: stored.height, mediaType: stored.mediaType, bytes: bytes)
        file.placeholder = stored.placeholder
        return .embedded(file)
    }

    private static func decode(
        _ page: Gallery.Page, analyzer: ImageAnalyzer, plan: RenditionPlan, cancellation: Cancellation
    ) -> Decoded {
        guard let input = page.picture else { return (page.record, page.record?.error.map(Result.failure)) }
        do {
            let (record, copies) = try analyzer.recordAndRenditions(
                of: input, saved: page.record, plan: plan, cancellation: cancellation)
            return (record, .success(copies[0]))
        } catch {
            return (page.record ?? ImageRecord(path: input.path, error: error), .failure(error))
        }
    }
}
