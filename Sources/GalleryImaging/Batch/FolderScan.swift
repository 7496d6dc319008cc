import GalleryCodecs
import GalleryColor
import GallerySystem

/// The images in a folder, in natural order (2 before 10, ignoring case), without hidden files.
///
/// A file counts if it has the extension of a format that is read, or no extension and an image's
/// content. Recycle bins, the thumbnails of a NAS and those in a gallerybg site are left out.
/// Links to files are followed. Links to folders are not, so a loop cannot trap the scan.
///
/// ```swift
/// for try await record in GalleryAnalyzer().records(for: FolderScan("images")) { print(record.path) }
/// ```
public struct FolderScan: Sequence, IteratorProtocol, Sendable {
    /// Where Synology, QNAP, Windows and macOS keep deleted files, old versions and thumbnails. Lower case.
    private static let systemFolders: Set<String> = [
        "@eadir", "#recycle", "#snapshot", "@sharebin", "@tmp", "@recycle", "@recently-snapshot", "@__thumb",
        "$recycle.bin", "recycler", "system volume information", "__macosx", "network trash folder",
        "lost+found",
    ]

    private let isRecursive: Bool
    private let formats: Set<String>?
    /// The unvisited entries of each folder that the scan is in, in reverse order.
    private var pending: [(folder: ImagePath, entries: [FolderEntry])] = []
    private var root: ImagePath?

    /// How many files the scan has skipped so far because their format is not accepted, by format title.
    public private(set) var passedOver: [String: Int] = [:]

    /// How many thumbnails of gallerybg sites the scan has skipped.
    package private(set) var siteThumbnails: Int = 0

    /// Creates a scan, which lists each folder when it gets there. A folder or a possible image that cannot
    /// be read is an element too, so that analyzing it gives an error record.
    ///
    /// `formats` are ids, as in ``GalleryAnalyzer/acceptedFormats``.
    public init(_ folder: ImagePath, recursive: Bool = false, formats: Set<String>? = nil) {
        root = folder
        isRecursive = recursive
        self.formats = formats
    }

    /// The next image's path, which starts with the folder's path as it was given.
    public mutating func next() -> ImagePath? { nextInput()?.path }

    /// Like `next`, but a folder that cannot be listed comes with its error.
    package mutating func nextInput() -> ImageInput? {
        if let folder = root.take(), let failure = enter(folder) { return failure }
        while let folder = pending.last?.folder {
            guard let entry = pending[pending.count - 1].entries.popLast() else {
                pending.removeLast()
                continue
            }
            let path = folder.appending(entry.name)
            if isRecursive, Self.enters(entry, in: folder) {
                if let failure = enter(path) { return failure }
            } else if pending.count > 1, folder.name == ThumbnailName.folder, ThumbnailName(entry.name) != nil
            {
                siteThumbnails += 1
            } else if isImage(path) {
                return .file(path)
            }
        }
        return nil
    }

    /// Whether a recursive scan goes into an entry of a folder.
    package static func enters(_ entry: FolderEntry, in folder: ImagePath) -> Bool {
        guard entry.mayBeFolder, isVisible(entry),
            !systemFolders.contains(entry.name.description.lowercased())
        else { return false }
        // A path that cannot be examined may be a folder, and trying to list it gives the cause.
        let status = try? FileSystem.status(of: folder.appending(entry.name), followingLinks: false)
        return (status?.kind ?? .folder) == .folder
    }

    private static func isVisible(_ entry: FolderEntry) -> Bool {
        entry.name.bytes.first != UInt8(ascii: ".")
    }

    /// Adds a folder's entries to `pending`. Returns a failed input if the folder cannot be listed.
    private mutating func enter(_ folder: ImagePath) -> ImageInput? {
        do {
            let entries = try ResourceGate.shared.run { () throws(ImageError) in
                try Result { () throws(SystemError) in try FileSystem.entries(in: folder) }
                    .mapError(\.imageError).get()
            }
            let visible = entries.filter(Self.isVisible)
            pending.append((folder, NaturalOrder.sorted(visible, by: \.name).reversed()))
            return nil
        } catch {
            return .failed(folder, error)
        }
    }

    private mutating func isImage(_ path: ImagePath) -> Bool {
        let named = path.fileExtension.map(ImageFormat.named(byExtension:))
        if case .some(nil) = named { return false }
        // A dangling link has no kind. It counts, so that the picture it stood for is reported missing.
        guard (FileSystem.kind(of: path) ?? .regular) == .regular else { return false }
        var format = named ?? nil
        do {
            if format == nil { format = try ImageFile.format(at: path) }
        } catch {
            return error.code != .notFound
        }
        guard let format else { return false }
        if !format.isAmong(formats) { passedOver[format.title, default: 0] += 1 }
        return format.isAmong(formats)
    }
}
