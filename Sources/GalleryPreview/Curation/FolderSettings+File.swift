import GalleryColor
import GalleryManifests
import GallerySystem

extension FolderSettings {
    static let fileName: ImagePath = "gallery.txt"
    /// Names that Notepad and TextEdit may save it under. Ignoring such a file would publish what it hides.
    private static let mistakenNames: Set<String> = ["gallery.txt.txt", "gallery.txt.rtf", "gallery.rtf"]
    private static let mostBytes: Int = 1 << 20

    /// Whether a name is `gallery.txt`, ignoring case as macOS and Windows do.
    static func isFileName(_ name: ImagePath) -> Bool {
        name.description.lowercased() == fileName.description
    }

    /// Reads a folder's `gallery.txt`, or returns nil if it has none. `names` are the folder's entries.
    init?(in folder: ImagePath, among names: [ImagePath]) throws(TextFile.Failure) {
        let files = names.filter(Self.isFileName).map(folder.appending)
        guard let file = files.first else {
            guard let other = names.first(where: { Self.mistakenNames.contains($0.description.lowercased()) })
            else { return nil }
            throw TextFile.Failure(folder.appending(other), "save it as plain text, named \(Self.fileName)")
        }
        guard files.count == 1 else {
            throw TextFile.Failure(file, "\(files[1]) is beside it; keep only one")
        }
        if let status = try? FileSystem.status(of: file),
            status.kind != .regular || status.size > Self.mostBytes
        {
            throw TextFile.Failure(file, "it must be a regular file of at most \(Self.mostBytes >> 20) MiB")
        }
        let text = try TextFile.contents(of: file)
        // An empty file may come from a failed save or sync, and the real one may have hidden something.
        guard !text.isEmpty else {
            throw TextFile.Failure(file, "the file is empty; restore it or remove it")
        }
        self.init(text: text, file: file)
    }
}
