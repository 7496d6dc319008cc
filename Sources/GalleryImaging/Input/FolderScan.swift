import GalleryColor

/// The images in a folder, in natural order (2 before 10, ignoring case), without hidden files.
///
/// A file counts if it has the extension of a format that is read, or no extension and an image's
/// content. Links to files are followed. Links to folders are not, so a loop cannot trap the scan.
public struct FolderScan: Sequence, IteratorProtocol, Sendable {
    private let isRecursive: Bool
    /// What is left of each folder on the way down, last name first.
    private var pending: [(folder: ImagePath, names: [ImagePath])] = []
    private var root: ImagePath?

    /// How many files of each recognized but unread format the scan has passed over so far.
    public private(set) var passedOver: [String: Int] = [:]

    /// Creates a scan, which reads each folder when it gets there. A folder that cannot be listed is
    /// itself an element, so that analyzing it gives an error record.
    public init(_ folder: ImagePath, recursive: Bool = false) {
        (root, isRecursive) = (folder, recursive)
    }

    /// The next image's path, which starts with the folder's path as it was given.
    public mutating func next() -> ImagePath? {
        if let folder = root.take(), !enter(folder) { return folder }
        while let folder = pending.last?.folder {
            guard let name = pending[pending.count - 1].names.popLast() else {
                pending.removeLast()
                continue
            }
            let path = folder.appending(name)
            if isRecursive, (try? FileSystem.status(of: path, followingLinks: false).kind) == .folder {
                if !enter(path) { return path }
            } else if isImage(path) {
                return path
            }
        }
        return nil
    }

    private mutating func enter(_ folder: ImagePath) -> Bool {
        guard let names = try? FileSystem.names(in: folder) else { return false }
        let visible = names.filter { $0.bytes.first != UInt8(ascii: ".") }
        pending.append((folder, NaturalOrder.sorted(visible).reversed()))
        return true
    }

    private mutating func isImage(_ path: ImagePath) -> Bool {
        let format: ImageFormat? =
            if let fileExtension = path.fileExtension {
                ImageFormat.named(byExtension: fileExtension)
            } else if FileSystem.kind(of: path) == .regular {
                (try? ByteSource(path: path)).flatMap(ImageFormat.recognize)
            } else {
                nil
            }
        // A dangling link has no kind. It counts, so that the picture it stood for is reported missing.
        guard let format, FileSystem.kind(of: path) ?? .regular == .regular else { return false }
        if !format.isRead { passedOver[format.title, default: 0] += 1 }
        return format.isRead
    }
}
