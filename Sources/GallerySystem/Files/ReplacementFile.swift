import GalleryColor

/// A file that takes the place of another in one step, so that readers see the old content or the new,
/// never a part. Dropping it before `commit` leaves the old file alone.
package final class ReplacementFile {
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
        let temporary = destination.folder.appending(FileSystem.temporaryName())
        file = try OpenFile(writing: temporary, isNew: true)
        self.temporary = temporary
        if let existing { file.copyAccess(from: existing) }
    }

    deinit { if let temporary { FileSystem.remove(temporary) } }

    /// Puts a whole file in place.
    package static func write(_ bytes: [UInt8], to path: ImagePath, waitsForDisk: Bool = true)
        throws(SystemError)
    {
        let replacement = try ReplacementFile(replacing: path)
        try replacement.file.writeAll(bytes)
        try replacement.commit(waitsForDisk: waitsForDisk)
    }

    /// Without waiting for the disk, a power cut may leave the file empty.
    package func commit(waitsForDisk: Bool = true) throws(SystemError) {
        guard let temporary else { return }
        if waitsForDisk { try file.synchronize() }
        try FileSystem.move(temporary, to: destination)
        self.temporary = nil
    }
}
