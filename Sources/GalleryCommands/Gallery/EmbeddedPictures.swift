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
        let place: Range<Int>
    }

    private(set) var records: [ImageRecord] = []
    private let spool: Spool
    /// Nil for a page that has no file.
    private var pictures: [Result<Stored, ImageError>?] = []

    init(of gallery: Gallery, jobs: Int, spoolFolder: ImagePath, console: Console) throws(SystemError) {
        spool = try Spool(in: spoolFolder)
        let analyzer = gallery.analyzer
        let count = gallery.pages.count
        // Pictures are large, so the workers stay only a little ahead of the writing.
        let pool = OrderedPool(jobs: jobs, inputs: gallery.pages.makeIterator(), lookahead: 2 * jobs) {
            Self.decode($0, analyzer: analyzer, cancellation: $1)
        }
        let progress = ProgressBar(line: console.statusLine) { count }
        defer { progress.finish() }
        while let (record, picture) = pool.next(), let record {
            if gallery.pages[records.count].record == nil { console.reportProblems(of: record) }
            records.append(record)
            switch picture {
            case .success(let file):
                let place = try spool.add(file.bytes)
                pictures.append(
                    .success(
                        Stored(
                            width: file.width, height: file.height, mediaType: file.mediaType, place: place)))
            case .failure(let error): pictures.append(.failure(error))
            case nil: pictures.append(nil)
            }
            progress.advance()
        }
    }

    /// Throws an `ImageError` for a picture that could not be read, or a `SystemError`.
    func picture(ofPage page: Int) throws -> GalleryPage.Picture {
        guard let stored = try pictures[page]?.get() else { return .blank }
        let bytes = try spool.bytes(in: stored.place)
        return .embedded(
            Rendition(width: stored.width, height: stored.height, mediaType: stored.mediaType, bytes: bytes))
    }

    private static func decode(_ page: Gallery.Page, analyzer: ImageAnalyzer, cancellation: Cancellation)
        -> Decoded
    {
        guard let input = page.input, page.record?.path.bytes.isEmpty != true else {
            return (page.record, nil)
        }
        guard let saved = page.record else {
            let (record, rendition) = analyzer.recordAndRendition(of: input, cancellation: cancellation)
            return (record, rendition.map(Result.success) ?? record.error.map(Result.failure))
        }
        if let error = saved.error { return (saved, .failure(error)) }
        return (
            saved,
            Result { () throws(ImageError) in try analyzer.rendition(of: input, cancellation: cancellation) }
        )
    }
}
