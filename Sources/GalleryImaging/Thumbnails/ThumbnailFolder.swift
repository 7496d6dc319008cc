import GalleryCodecs
import GalleryColor
import GallerySystem

/// A folder that thumbnails are written into.
///
/// A name such as `pier-0123456789abcdef-320.jpg` holds a fingerprint of everything that decides the file's bytes. So it is
/// the same on every run, two files that differ never share one, and a whole file that is there already is the right one.
package struct ThumbnailFolder: Sendable {
    /// The places of one picture's thumbnails.
    struct Slot {
        fileprivate let folder: ImagePath
        fileprivate let format: Thumbnail.Format
        /// For each thumbnail, its file's name without the extension.
        fileprivate let names: [String]
        fileprivate let sizes: [SIMD2<Int>]

        /// The thumbnails, if all are there and whole. Small ones are made from large ones, so it is all or none.
        var kept: [Thumbnail]? {
            let formats: [Thumbnail.Format] = format == .jpeg ? [.jpeg, .png] : [format]
            let found = formats.first { format in
                names.allSatisfy { isWhole(path(of: $0, format), as: format) }
            }
            guard let found else { return nil }
            return zip(names, sizes).map { name, size in
                var thumbnail = Thumbnail(width: size.x, height: size.y, format: found)
                thumbnail.path = path(of: name, found)
                return thumbnail
            }
        }

        /// Writes those that are not there, and returns all with a path in place of their data.
        func store(_ thumbnails: [Thumbnail]) throws(ImageError) -> [Thumbnail] {
            var written = thumbnails
            for (index, thumbnail) in thumbnails.enumerated() {
                let path = path(of: names[index], thumbnail.format)
                written[index].data = []
                written[index].path = path
                if isWhole(path, as: thumbnail.format) { continue }
                do {
                    try ReplacementFile.write(thumbnail.data, to: path, waitsForDisk: false)
                } catch {
                    throw ImageError(.unwritable, "cannot write its thumbnail in \(folder): \(error)")
                }
            }
            return written
        }

        private func path(of name: String, _ format: Thumbnail.Format) -> ImagePath {
            folder.appending(ImagePath("\(name).\(format.fileExtension)"))
        }

        /// A power cut or an interrupted copy can leave part of a file under its final name. It is then made again.
        private func isWhole(_ file: ImagePath, as format: Thumbnail.Format) -> Bool {
            (try? ImageEncoder.named(format).isWhole(ByteSource(path: file))) ?? false
        }
    }

    /// In bytes, which leaves room for the rest within any file system's limit.
    private static let longestStem: Int = 100

    private let path: ImagePath
    private let identity: SIMD2<UInt64>

    /// Makes the folder if need be.
    package init(_ path: ImagePath) throws(SystemError) {
        try FileSystem.makeFolder(path)
        identity = try FileSystem.status(of: path).identity
        self.path = path
    }

    /// Whether a file is one of these thumbnails, which a scan of the folder or of one above it would find.
    @Sendable package func holds(_ file: ImagePath) -> Bool {
        let ending = file.name.description.split(separator: "-").suffix(2).joined(separator: "-")
        return ThumbnailName(ImagePath(ending)) != nil
            && (try? FileSystem.status(of: file.folder.appending(".")))?.identity == identity
    }

    /// Removes what killed runs have left, after a run over so many images.
    package func tidy(imageCount: Int) { ReplacementFile.removeLeftovers(in: path, fileCount: imageCount) }

    func slot(for image: OpenImage, options: ThumbnailOptions) throws(ImageError) -> Slot {
        let specs = options.specs
        let stem = Self.stem(of: image.file.path)
        let content = try image.file.fingerprint()
        let distinct = ThumbnailSpec.distinctSizes(of: specs, for: image.header)
        let sizes = specs.map { $0.pixelSize(for: image.header) }
        let names = specs.indices.map { index in
            // The larger sizes decide how the picture is decoded, and what this one is shrunk from.
            let lineage = distinct.prefix { $0 != sizes[index] } + [sizes[index]]
            let recipe = [content, specs[index].encoding.key] + lineage.map { "\($0.x)x\($0.y)" }
            return "\(stem)-\(Fingerprint(recipe.joined(separator: " ").utf8).text)-\(options.sizes[index])"
        }
        return Slot(folder: path, format: options.format, names: names, sizes: sizes)
    }

    /// The file's name without its extension, and with nothing that means something in a URL or a shell.
    private static func stem(of file: ImagePath) -> String {
        let name = file.name.description.dropLast(file.fileExtension.map { $0.count + 1 } ?? 0)
        var stem = name.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.joined(separator: "-")
        while stem.utf8.count > longestStem { stem.removeLast() }
        return stem.isEmpty ? "image" : stem
    }
}
