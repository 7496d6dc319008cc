import GalleryCodecs
import GalleryColor
import GalleryRecords
import GallerySystem

/// Reads what `analyze` saved.
enum ManifestFile {
    /// Whether `path` is meant as a manifest: by its extension, or by its content if that says nothing.
    static func isManifest(_ path: ImagePath) -> Bool {
        let name = path.fileExtension ?? ""
        if ["json", "jsonl", "ndjson", "csv"].contains(name) { return FileSystem.kind(of: path) != .folder }
        guard ImageFormat.named(byExtension: name) == nil,
            FileSystem.kind(of: path) == .regular,
            var input = try? TextInput(file: OpenFile(reading: path))
        else { return false }
        return ManifestReader.recognizes((try? input.next()) ?? [])
    }

    /// Only the `wanted` fields are read, if any are named.
    static func records(at path: ImagePath, wanted: [String]? = nil) throws(CommandFailure) -> SavedRecords {
        var isBlank = true
        let outcome = try TextInput.reading(path) { next in
            let text = TextWindow {
                let piece = next()
                if isBlank { isBlank = piece?.allSatisfy { $0 <= 0x20 } ?? true }
                return piece
            }
            return Result { () throws(ManifestReader.Failure) in
                try ManifestReader.records(in: text, wanted: wanted)
            }
        }
        guard !isBlank else { throw CommandFailure("\(path.forTerminal): the file is empty") }
        do {
            return try outcome.get()
        } catch {
            throw CommandFailure("\(path.forTerminal): \(error)")
        }
    }
}
