import GalleryColor
import GalleryManifests
import GalleryRecords
import GallerySystem

/// The titles, descriptions and alt texts of `--captions-from`.
package struct TypedCaptions {
    private let file: ImagePath
    private let saved: SavedRecords
    /// The rows for each picture, by the picture's index in the gallery.
    private var rows: [Int: [ImageRecord]] = [:]

    package init(in file: ImagePath) throws(TextFile.Failure) {
        self.file = file
        saved = try SavedRecords(file: file, areCaptions: true)
    }

    /// Matches each row to its picture, and returns warnings about unused rows and columns.
    ///
    /// A row's path may be relative to the CSV file or the current folder, or be the end of just one
    /// picture's path. Throws if a row that hides a caption matches nothing: its picture may have moved.
    package mutating func match(_ files: [ImagePath?]) throws(GalleryFailure) -> [Notice] {
        var warnings: [String] = []
        var dangers: [String] = []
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
                let cause =
                    "\(alike.isEmpty ? "no picture has" : "several pictures have") the path '\(row.path)'"
                if row.hidesCaption {
                    dangers.append("\(file): \(cause), whose row hides a caption")
                } else {
                    warnings.append("\(file): warning: \(cause), so its words are not shown")
                }
                continue
            }
            for index in matches { rows[index, default: []].append(row) }
        }
        guard dangers.isEmpty else {
            throw GalleryFailure(
                lines: dangers + [
                    "nothing was written, so that no hidden words become public; mend or remove such rows"
                ])
        }
        for (path, rows) in Dictionary(grouping: saved.records, by: \.path) where rows.count > 1 {
            warnings.append("\(file): warning: '\(path)' has \(rows.count) rows, and the last one counts")
        }
        for name in saved.unusedFields.sorted() {
            warnings.append(
                "\(file): warning: the column '\(name)' is not shown; a page takes title, description and alt"
            )
        }
        return warnings.map(Notice.remark)
    }

    /// Copies the typed title, alt text and description into the record of the picture at `index`.
    func apply(to record: inout ImageRecord, at index: Int) {
        for row in rows[index] ?? [] {
            // An empty title hides a manifest's description too.
            if row.hidesCaption { record.metadata.description = nil }
            record.title = row.title ?? record.title
            record.alt = row.alt ?? record.alt
            record.metadata.description = row.metadata.description ?? record.metadata.description
        }
    }
}
