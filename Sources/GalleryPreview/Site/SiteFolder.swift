import GalleryColor
import GalleryImaging
import GallerySystem

/// The folder of a site, which may hold other people's files too. Paths are relative to that folder.
///
/// Every file that the ledger lists is the site's own. An unchanged file also proves that by itself: a
/// picture's name starts with the fingerprint of its content, and a page or a ledger ends with the
/// fingerprint of its text. So the files that a killed run has left are recognized too.
package final class SiteFolder: Sendable {
    /// The most bytes that are read of a file. No file that a run writes is larger.
    private static let largestFile: Int = 1 << 30
    /// How long to wait for the lock, in milliseconds. A run that was just killed may still hold it.
    private static let lockPatience: Int = 5000

    let root: ImagePath
    /// Whether files that someone has changed may be replaced or removed.
    let overwrites: Bool
    /// Whether writing and removing are skipped.
    let isDryRun: Bool
    /// The folder itself, held open and locked, so that two runs cannot remove each other's files.
    private let lock: OpenFile?

    /// Makes the folder if need be.
    package init(_ root: ImagePath, overwrites: Bool, isDryRun: Bool) throws(GalleryFailure) {
        self.root = root
        self.overwrites = overwrites
        self.isDryRun = isDryRun
        do {
            if !isDryRun { try FileSystem.makeFolder(root) }
            lock = isDryRun && FileSystem.isGone(root) ? nil : try OpenFile(reading: root)
        } catch {
            throw Self.failure(writing: root, error)
        }
        guard lock?.lock(waitingMilliseconds: Self.lockPatience) ?? true else {
            throw GalleryFailure(lines: ["another run is writing \(root)"])
        }
    }

    /// A file's status. A symbolic link is not followed, since gallerybg writes none.
    func status(of path: ImagePath) -> FileStatus? {
        try? FileSystem.status(of: root.appending(path), followingLinks: false)
    }

    /// False only if the file is known not to be there.
    func mayHave(_ path: ImagePath) -> Bool { !FileSystem.isGone(root.appending(path)) }

    func names(in folder: ImagePath) -> [ImagePath] {
        ((try? FileSystem.entries(in: root.appending(folder))) ?? []).map(\.name)
    }

    func contents(of path: ImagePath) -> [UInt8]? {
        guard let status = status(of: path), status.kind == .regular, status.size <= Self.largestFile else {
            return nil
        }
        return try? OpenFile(reading: root.appending(path)).bytes(in: 0..<status.size)
    }

    func write(_ bytes: [UInt8], to path: ImagePath) throws(GalleryFailure) {
        guard !isDryRun else { return }
        let file = root.appending(path)
        // A symbolic link is itself replaced, and not the file that it leads to.
        if status(of: path)?.kind == .other { FileSystem.remove(file) }
        do {
            try FileSystem.makeFolder(file.folder)
            try ReplacementFile.write(bytes, to: file)
        } catch {
            throw Self.failure(writing: file, error)
        }
    }

    /// Tries to remove every file, and then throws if any could not be removed.
    func remove(_ paths: [ImagePath]) throws(GalleryFailure) {
        guard !isDryRun else { return }
        var lines: [String] = []
        for path in paths {
            if let error = FileSystem.remove(root.appending(path)), !error.isNotFound {
                lines.append("cannot remove \(root.appending(path)), which is no longer used: \(error)")
            }
        }
        guard lines.isEmpty else { throw GalleryFailure(lines: lines) }
    }

    private static func failure(writing file: ImagePath, _ error: SystemError) -> GalleryFailure {
        GalleryFailure(lines: ["cannot write \(file): \(error)"])
    }
}
