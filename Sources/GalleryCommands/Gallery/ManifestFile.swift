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

    static func records(at path: ImagePath) throws(CommandFailure) -> [ImageRecord] {
        let text = try TextInput.contents(of: path)
        guard text.contains(where: { $0 > 0x20 }) else {
            throw CommandFailure("\(path.forTerminal): the file is empty")
        }
        do {
            return try ManifestReader.records(in: text)
        } catch {
            throw CommandFailure("\(path.forTerminal): \(error)")
        }
    }
}
