import GalleryColor

/// A file that replaces another atomically, so that readers see the old content or the new, never a part.
/// Dropping it before `commit` leaves the old file alone.
package final class ReplacementFile {
    /// Listing this many bytes of directory entries takes about as long as making one file.
    private static let listBytesAFile: Int = 256 << 10
    /// Listing up to this many bytes, or about 25,000 names, takes too little time to matter.
    private static let shortListBytes: Int = 1 << 20

    /// The file to write to. A temporary file is locked while open, which tells it from a killed run's.
    package let file: OpenFile
    private let destination: ImagePath
    /// Where the new content is until `commit`. A program may want to remove it on an interrupt.
    package private(set) var temporary: ImagePath?

    package init(replacing path: ImagePath) throws(SystemError) {
        let existing = try? FileSystem.status(of: path)
        guard existing == nil || existing?.kind == .regular else {
            // A device or a pipe cannot be replaced, only written.
            file = try OpenFile(writing: path, isNew: false)
            destination = path
            return
        }
        // Renaming would get around the protection of a read-only file.
        if existing != nil { try FileSystem.checkIsWritable(path) }
        destination = (try? FileSystem.resolved(path)) ?? path
        (file, temporary) = try Self.makeTemporary(in: destination.folder)
        if let existing { file.copyAccess(from: existing) }
    }

    deinit { if let temporary { FileSystem.remove(temporary) } }

    /// Removes the temporary files that killed runs have left in a folder. It skips a folder whose listing
    /// would take longer than making this run's `fileCount` files, and leaves that to a larger run.
    package static func removeLeftovers(in folder: ImagePath, fileCount: Int = 1) {
        let folder = folder.appending(".")
        guard let status = try? FileSystem.status(of: folder),
            (status.size - shortListBytes) / listBytesAFile <= fileCount,
            let entries = try? FileSystem.entries(in: folder)
        else { return }
        for entry in entries where FileSystem.isTemporaryName(entry.name) {
            let path = folder.appending(entry.name)
            guard let file = try? OpenFile(reading: path, waits: false), file.lockIfFree() == .taken else {
                continue
            }
            FileSystem.remove(path)
            withExtendedLifetime(file) {}
        }
    }

    private static func makeTemporary(in folder: ImagePath) throws(SystemError) -> (OpenFile, ImagePath) {
        while true {
            let path = folder.appending(FileSystem.temporaryName())
            let file = try OpenFile(writing: path, isNew: true)
            // Until it is locked, another run may take it for a leftover.
            if file.lockIfFree() != .busy, FileSystem.kind(of: path) != nil { return (file, path) }
        }
    }

    /// Puts a whole file in place.
    package static func write(_ bytes: [UInt8], to path: ImagePath, waitsForDisk: Bool = true)
        throws(SystemError)
    {
        let replacement = try ReplacementFile(replacing: path)
        try replacement.file.writeAll(bytes)
        try replacement.commit(waitsForDisk: waitsForDisk)
    }

    /// Moves the new file into place. Without `waitsForDisk`, a power cut may leave it empty.
    package func commit(waitsForDisk: Bool = true) throws(SystemError) {
        guard let temporary else { return }
        if waitsForDisk { try file.synchronize() }
        try FileSystem.move(temporary, to: destination)
        self.temporary = nil
    }
}
