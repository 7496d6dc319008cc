import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

extension ImagePath {
    /// White space, and the bytes of byte-order marks.
    private static let padding = Set<UInt8>(0...0x20).union([0xef, 0xbb, 0xbf, 0xfe, 0xff])

    /// Whether the file is meant as a manifest: by its extension, or by its content if that says nothing.
    package var isManifest: Bool {
        let ending = fileExtension ?? ""
        if ["json", "jsonl", "ndjson", "csv"].contains(ending) {
            return FileSystem.kind(of: self) != .folder
        }
        guard ImageFormat.named(byExtension: ending) == nil, FileSystem.kind(of: self) == .regular,
            (try? ImageFile.format(at: self)) == nil, let start = try? OpenFile(reading: self).readSome()
        else { return false }
        let text = start.lazy.filter { !Self.padding.contains($0) }
        return ["{", "[", "path,status,"].contains { text.starts(with: $0.utf8) }
    }
}
