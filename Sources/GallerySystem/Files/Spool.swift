import GalleryColor

/// Keeps blocks of bytes in an unlinked temporary file, so that they need not stay in memory.
package final class Spool {
    private let file: OpenFile
    private var size: Int = 0

    package init(in folder: ImagePath) throws(SystemError) {
        let path = folder.appending(FileSystem.temporaryName())
        file = try OpenFile(creatingPrivate: path)
        FileSystem.remove(path)
    }

    /// Appends bytes, and returns their range in the file.
    package func add(_ bytes: [UInt8]) throws(SystemError) -> Range<Int> {
        try file.writeAll(bytes)
        size += bytes.count
        return size - bytes.count..<size
    }

    package func bytes(in range: Range<Int>) throws(SystemError) -> [UInt8] { try file.bytes(in: range) }
}
