import GalleryCodecs
import GalleryColor
import GallerySystem

/// The images in a folder, in natural order (2 before 10, ignoring case), without hidden files.
///
/// A file counts if it has the extension of a format that is read, or no extension and an image's
/// content. Links to files are followed. Links to folders are not, so a loop cannot trap the scan.
///
/// ```swift
/// for try await record in ImageAnalyzer().records(for: FolderScan("images")) { print(record.path) }
/// ```
public struct FolderScan: Sequence, IteratorProtocol, Sendable {
    private let isRecursive: Bool
    /// What is left of each folder on the way down, last name first.
    private var pending: [(folder: ImagePath, entries: [FolderEntry])] = []
    private var root: ImagePath?

    /// How many files of each recognized but unread format the scan has passed over so far.
    public private(set) var passedOver: [String: Int] = [:]

    /// Creates a scan, which reads each folder when it gets there. Whatever may hold or be an image, but
    /// cannot be looked into, is an element too, so that analyzing it gives an error record.
    public init(_ folder: ImagePath, recursive: Bool = false) {
        root = folder
        isRecursive = recursive
    }

    /// The next image's path, which starts with the folder's path as it was given.
    public mutating func next() -> ImagePath? { nextInput()?.path }

    /// The same, with the cause where the scan could not look.
    package mutating func nextInput() -> ImageInput? {
        if let folder = root.take(), let failure = enter(folder) { return failure }
        while let folder = pending.last?.folder {
            guard let entry = pending[pending.count - 1].entries.popLast() else {
                pending.removeLast()
                continue
            }
            let path = folder.appending(entry.name)
            if isRecursive, entry.mayBeFolder, Self.mayBeFolder(path) {
                if let failure = enter(path) { return failure }
            } else if isImage(path) {
                return .file(path)
            }
        }
        return nil
    }

    /// A path that cannot be examined may be a folder, and trying to list it gives the cause.
    private static func mayBeFolder(_ path: ImagePath) -> Bool {
        ((try? FileSystem.status(of: path, followingLinks: false).kind) ?? .folder) == .folder
    }

    /// Returns the failure, if the folder cannot be listed.
    private mutating func enter(_ folder: ImagePath) -> ImageInput? {
        do {
            let entries = try ResourceGate.shared.run { () throws(ImageError) in
                try Result { () throws(SystemError) in try FileSystem.entries(in: folder) }
                    .mapError(\.imageError).get()
            }
            let visible = entries.filter { $0.name.bytes.first != UInt8(ascii: ".") }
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
            if format == nil { format = try ImageFormat.recognize(file: path) }
        } catch {
            return error.code != .notFound
        }
        guard let format else { return false }
        if !format.isRead { passedOver[format.title, default: 0] += 1 }
        return format.isRead
    }
}
