import GalleryColor
import GalleryImaging
import GallerySystem

/// The hidden and rejected files of a run, by what tells their entries in the ledger.
///
/// An input that cannot be read keeps the entry that seems to be its own. That must never be one of these files'.
struct WithheldFiles {
    private var inodes: Set<String> = []
    private var keys: Set<String> = []
    /// The rest is of the files that have changed since the last run. A new export has another inode and content.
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

    /// Whether an entry is of one of the files, or of an earlier export of it.
    func include(_ entry: LedgerEntry) -> Bool {
        if let inode = entry.marks.inode, inodes.contains(inode) { return true }
        if let key = entry.picture?.key, keys.contains(key) { return true }
        if let original = entry.marks.original, originals.contains(original) { return true }
        // The mark of a time is one byte, so the published date must agree too.
        let date = entry.caption.taken?.local ?? ""
        let times = entry.marks.time.flatMap { captureTimesByMark[$0] } ?? []
        return times.contains { $0.hasPrefix(date) }
    }

    /// Whether an entry has nothing that tells it from a new export beside `item`. The inode is no help, since a file
    /// system gives the one that it has just freed to the next file.
    func mayInclude(_ entry: LedgerEntry, beside item: SiteItem) -> Bool {
        guard entry.marks.time == nil, entry.marks.original == nil, !item.isFolder else { return false }
        return item.marks.parent.map(foldersWithUndatedFiles.contains) ?? false
    }
}
