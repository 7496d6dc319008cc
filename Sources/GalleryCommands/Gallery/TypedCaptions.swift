import GalleryColor
import GalleryRecords
import GallerySystem

/// The titles and alt texts of `--captions-from`.
struct TypedCaptions {
    private let file: ImagePath
    private let saved: SavedRecords

    init(in file: ImagePath) throws(CommandFailure) {
        self.file = file
        let text = try TextInput.contents(of: file)
        do {
            saved = try ManifestReader.captions(in: text)
        } catch {
            throw CommandFailure("\(file.forTerminal): \(error)")
        }
    }

    /// Gives records their words, and says which rows and columns it had no use for.
    ///
    /// A row's path may be from the file's folder or from the current one, or be the end of just one picture's path.
    func apply(to records: inout [ImageRecord], files: [ImagePath?], console: Console) {
        let identities = files.map { $0.flatMap { try? FileSystem.status(of: $0).identity } }
        let byIdentity = Dictionary(grouping: files.indices) { identities[$0] }
        let byName = Dictionary(grouping: files.indices) { files[$0]?.name.description }
        for row in saved.records {
            let path = row.path.description.trimmed.escaped { $0 == "\\" ? "/" : nil }
            let places = [file.folder.appending(row.path), row.path]
            let exact = places.lazy.compactMap { try? FileSystem.status(of: $0).identity }.compactMap {
                byIdentity[$0]
            }.first
            let alike = (byName[ImagePath(path).name.description] ?? []).filter {
                ("/" + (files[$0]?.description ?? "")).hasSuffix("/" + path)
            }
            guard let matches = exact ?? (alike.count == 1 ? alike : nil) else {
                console.report(
                    "\(file): warning: \(alike.isEmpty ? "no picture has" : "several pictures have") the path '\(row.path)', so its words are not shown"
                )
                continue
            }
            for index in matches {
                records[index].title = row.title ?? records[index].title
                records[index].alt = row.alt ?? records[index].alt
                records[index].metadata.description =
                    row.metadata.description ?? records[index].metadata.description
            }
        }
        for (path, rows) in Dictionary(grouping: saved.records, by: \.path) where rows.count > 1 {
            console.report("\(file): warning: '\(path)' has \(rows.count) rows, and the last one counts")
        }
        for name in saved.unusedFields.sorted() {
            console.report(
                "\(file): warning: the column '\(name)' is not shown; a page takes title, description and alt"
            )
        }
    }
}
