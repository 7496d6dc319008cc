import GalleryCodecs
import GalleryColor
import GallerySystem

/// A folder that thumbnails are written into.
///
/// A name such as `pier-0123456789abcdef-320.jpg` holds a fingerprint of all that determines the file's
/// bytes. So names are stable, different files never share one, and an existing complete file is correct.
package struct ThumbnailFolder: Sendable {
    /// The file names of one picture's thumbnails.
    struct Slot {
        fileprivate let folder: ImagePath
        /// For each thumbnail: its file name without the extension, its size, and its possible formats.
        fileprivate let places: [(name: String, size: SIMD2<Int>, formats: [Thumbnail.Format])]

        /// The existing thumbnails, or nil unless all are complete, since small ones are made from large.
        var kept: [Thumbnail]? {
            var thumbnails: [Thumbnail] = []
            for (name, size, formats) in places {
                guard let format = formats.first(where: { isWhole(path(of: name, $0), as: $0) }) else {
                    return nil
                }
                var thumbnail = Thumbnail(width: size.x, height: size.y, format: format)
                thumbnail.path = path(of: name, format)
                thumbnails.append(thumbnail)
            }
            return thumbnails
        }

        /// Writes the thumbnails that are missing, and returns all with a path in place of their data.
        func store(_ thumbnails: [Thumbnail]) throws(ImageError) -> [Thumbnail] {
            var written = thumbnails
            for (index, thumbnail) in thumbnails.enumerated() {
                let path = path(of: places[index].name, thumbnail.format)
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

        /// Whether a file is complete. A power cut or an interrupted copy can leave only part of one.
        private func isWhole(_ file: ImagePath, as format: Thumbnail.Format) -> Bool {
            (try? ImageEncoder.named(format).isWhole(ByteSource(path: file))) ?? false
        }
    }

    /// The most bytes of a name's stem, which leaves room for the rest within any file system's limit.
    private static let longestStem: Int = 100

    private let path: ImagePath
    private let identity: SIMD2<UInt64>

    /// Makes the folder if need be.
    package init(_ path: ImagePath) throws(ImageError) {
        do {
            try FileSystem.makeFolder(path)
            identity = try FileSystem.status(of: path).identity
        } catch {
            throw ImageError(.unwritable, "cannot make the folder \(path): \(error)")
        }
        self.path = path
    }

    /// Whether a file is a thumbnail in this folder. A scan of the folder or of a parent would find those.
    @Sendable package func holds(_ file: ImagePath) -> Bool {
        let ending = file.name.description.split(separator: "-").suffix(2).joined(separator: "-")
        return ThumbnailName(ImagePath(ending)) != nil
            && (try? FileSystem.status(of: file.folder.appending(".")))?.identity == identity
    }

    /// Removes the temporary files of killed runs. `imageCount`, the size of this run, bounds the effort.
    package func tidy(imageCount: Int) { ReplacementFile.removeLeftovers(in: path, fileCount: imageCount) }

    func slot(for image: OpenImage, specs: [ThumbnailSpec]) throws(ImageError) -> Slot {
        let stem = Self.stem(of: image.file.path)
        let credits =
            specs.contains(where: \.encoding.keepsCredits) ? try image.file.metadata().credits.key : ""
        let content = try image.file.fingerprint() + credits
        let tree = ThumbnailTree(specs, header: image.header)
        let places = zip(specs, tree.frames).map { spec, frame in
            let recipe = Fingerprint("\(content) \(spec.encoding.key) \(tree.lineage(of: frame))".utf8)
            let formats = [false, true].map { spec.encoding.resolved(isTransparent: $0).format }
            return (name: "\(stem)-\(recipe.text)-\(spec.size)", size: frame.size, formats: formats)
        }
        return Slot(folder: path, places: places)
    }

    /// The file's name without its extension, and with nothing that means something in a URL or a shell.
    private static func stem(of file: ImagePath) -> String {
        let name = file.name.description.dropLast(file.fileExtension.map { $0.count + 1 } ?? 0)
        var stem = name.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.joined(separator: "-")
        while stem.utf8.count > longestStem { stem.removeLast() }
        return stem.isEmpty ? "image" : stem
    }
}
