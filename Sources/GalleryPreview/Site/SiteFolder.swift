import GalleryColor
import GalleryImaging
import GallerySystem

/// The folder of a site, which may hold other people's files too. Paths are from that folder.
///
/// Every file that the ledger lists is the site's own. Each also proves that by itself, as long as nothing has changed
/// it: a picture's name starts with the fingerprint of its content, and a text ends with that of the rest. So what a
/// killed run has left is known too.
package final class SiteFolder: Sendable {
    /// Nothing that is written here is larger.
    private static let largestFile: Int = 1 << 30
    /// In milliseconds. A run that was killed a moment ago may still hold the lock.
    private static let lockPatience: Int = 5000

    let root: ImagePath
    /// Whether files that someone has changed may be replaced or removed.
    let overwrites: Bool
    /// Whether writing and removing are only pretended.
    let isDryRun: Bool
    /// Held open, so that two runs cannot remove each other's files.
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

    /// A link is not followed, since none is ours.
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
        // A link is replaced, and not the file that it leads to.
        if status(of: path)?.kind == .other { FileSystem.remove(file) }
        do {
            try FileSystem.makeFolder(file.folder)
            try ReplacementFile.write(bytes, to: file)
        } catch {
            throw Self.failure(writing: file, error)
        }
    }

    /// Throws if any is still there, once all have been tried.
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
