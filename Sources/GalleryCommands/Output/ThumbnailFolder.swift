import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// The folder that `analyze` writes thumbnails into.
///
/// A name such as `pier-0123456789abcdef-320.jpg` holds the fingerprint of the original and of the settings. So it is
/// the same on every run, two pictures never share one, and a whole file that is there already is the right one.
struct ThumbnailFolder: Sendable {
    /// In bytes, which leaves room for the rest within any file system's limit.
    private static let longestStem: Int = 100

    private let path: ImagePath
    private let identity: SIMD2<UInt64>
    private let analyzer: GalleryAnalyzer
    private let options: ThumbnailOptions

    /// Makes the folder if need be.
    init(_ path: ImagePath, analyzer: GalleryAnalyzer, options: ThumbnailOptions) throws {
        _ = try ImageEncoding.named(options.format)
        do {
            try FileSystem.makeFolder(path)
            identity = try FileSystem.status(of: path).identity
        } catch {
            throw CommandFailure("cannot make the folder \(path.forTerminal): \(error)")
        }
        self.path = path
        self.analyzer = analyzer
        self.options = options
    }

    /// Whether a file is one of these thumbnails, which a scan of the folder or of one above it would find.
    @Sendable func holds(_ file: ImagePath) -> Bool {
        let ending = file.name.description.split(separator: "-").suffix(2).joined(separator: "-")
        return CopyName(ImagePath(ending)) != nil
            && (try? FileSystem.status(of: file.folder.appending(".")))?.identity == identity
    }

    /// Analyzes an image, and writes those of its thumbnails that are not there.
    @Sendable func analyze(_ input: ImageInput, cancellation: Cancellation) -> Analysis {
        var stem = ""
        var found: Thumbnail.Format?
        var analysis = analyzer.analysis(of: input, cancellation: cancellation) { request, source in
            stem = Self.stem(of: input.path) + "-" + Fingerprint(of: source, settings: options.key).text
            let formats = options.format == .jpeg ? [.jpeg, .png] : [options.format]
            found = formats.first { format in
                options.sizes.allSatisfy { Self.isWhole(file(stem, $0, format), as: format) }
            }
            if found != nil { request.thumbnails = nil }
        }
        guard let width = analysis.record.width, let height = analysis.record.height else { return analysis }
        let kept = found.map { format in
            options.dimensions(width: width, height: height).map {
                Thumbnail(width: $0.x, height: $0.y, format: format)
            }
        }
        do {
            analysis.record.thumbnails = try zip(kept ?? analysis.record.thumbnails, options.sizes).map {
                thumbnail, size in
                var written = thumbnail
                let path = file(stem, size, thumbnail.format)
                if kept == nil, !Self.isWhole(path, as: thumbnail.format) {
                    try ReplacementFile.write(thumbnail.data, to: path, waitsForDisk: false)
                }
                written.data = []
                written.path = path
                return written
            }
        } catch {
            let failure = ImageError(.unwritable, "cannot write its thumbnail in \(path): \(error)")
            analysis.record = ImageRecord(path: input.path, error: failure)
        }
        return analysis
    }

    /// Removes what killed runs have left, after a run over so many images.
    func tidy(imageCount: Int) { ReplacementFile.removeLeftovers(in: path, fileCount: imageCount) }

    private func file(_ stem: String, _ size: Int, _ format: Thumbnail.Format) -> ImagePath {
        path.appending(ImagePath("\(stem)-\(size).\(format.fileExtension)"))
    }

    /// The file's name without its extension, and with nothing that means something in a URL or a shell.
    private static func stem(of file: ImagePath) -> String {
        let name = file.name.description.dropLast(file.fileExtension.map { $0.count + 1 } ?? 0)
        var stem = name.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.joined(separator: "-")
        while stem.utf8.count > longestStem { stem.removeLast() }
        return stem.isEmpty ? "image" : stem
    }

    /// A power cut or an interrupted copy can leave part of a file under its final name. It is then made again.
    private static func isWhole(_ file: ImagePath, as format: Thumbnail.Format) -> Bool {
        (try? ImageEncoding.named(format).isWhole(ByteSource(path: file))) ?? false
    }
}
