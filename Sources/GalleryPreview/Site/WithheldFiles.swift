import GalleryColor
import GalleryImaging
import GallerySystem

/// The hidden and rejected files of a run, as the hashes that identify their entries in the ledger.
///
/// An unreadable input keeps the entry that seems to be its own, which must never be a withheld file's.
struct WithheldFiles {
    private var inodes: Set<String> = []
    private var keys: Set<String> = []
    /// These three cover only files changed since the last run: a new export has a new inode and content.
    private var originals: Set<String> = []
    private var captureTimesByMark: [String: [String]] = [:]
    private var foldersWithUndatedFiles: Set<String> = []

    init(_ paths: [ImagePath], lastRun: Int) {
        for path in paths {
            let file = try? ImageFile(.file(path))
            if let inode = LedgerEntry.Marks.inode(of: path) { inodes.insert(inode) }
            if let key = try? file?.fingerprint() { keys.insert(key) }
            guard file?.status?.changed ?? .max >= lastRun else { continue }

            let metadata = (try? file?.metadata()) ?? PictureMetadata()
            let marks = LedgerEntry.Marks(metadata: metadata, file: path)
            if let original = marks.original { originals.insert(original) }
            if let mark = marks.time, let taken = metadata.taken {
                captureTimesByMark[mark, default: []].append(taken.local)
            } else if let folder = marks.parent {
                foldersWithUndatedFiles.insert(folder)
            }
        }
    }

    /// Whether an entry belongs to a withheld file, or to an earlier export of one.
    func include(_ entry: LedgerEntry) -> Bool {
        if let inode = entry.marks.inode, inodes.contains(inode) { return true }
        if let key = entry.picture?.key, keys.contains(key) { return true }
        if let original = entry.marks.original, originals.contains(original) { return true }
        // The hash of the capture time is only one byte, so the published date must agree too.
        let date = entry.caption.taken?.local ?? ""
        let times = entry.marks.time.flatMap { captureTimesByMark[$0] } ?? []
        return times.contains { $0.hasPrefix(date) }
    }

    /// Whether an entry with no time or document ID could belong to a withheld file that was exported again
    /// into `item`'s folder. The inode is no help, since a file system reuses one that it has just freed.
    func mayInclude(_ entry: LedgerEntry, beside item: SiteItem) -> Bool {
        guard entry.marks.time == nil, entry.marks.original == nil, !item.isFolder else { return false }
        return item.marks.parent.map(foldersWithUndatedFiles.contains) ?? false
    }
}
