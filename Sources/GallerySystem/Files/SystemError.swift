import GalleryColor

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// A failed system call.
package struct SystemError: Error, Equatable, CustomStringConvertible {
    /// A file is larger than `OpenFile.mostBytesHeld`. This is not a real `errno` value.
    package static let tooLarge = SystemError(number: -1)

    package let number: Int32

    package init(number: Int32 = errno) { self.number = number }

    package var isNotFound: Bool { number == ENOENT || number == ENOTDIR }
    package var isBrokenPipe: Bool { number == EPIPE }

    package var description: String {
        guard self != .tooLarge else { return "it is past the limit of \(OpenFile.mostBytesHeld >> 30) GiB" }
        let text = String(cString: strerror(number))
        return text.prefix(1).lowercased() + text.dropFirst()
    }

    var isShortage: Bool { [EMFILE, ENFILE, ENOMEM].contains(number) }

    /// A message for a failure to open `path`, with a hint if the path is a URL.
    package func cause(opening path: ImagePath) -> String {
        let isURL = ["http://", "https://", "s3://", "gs://", "ftp://"].contains(
            where: path.description.lowercased().hasPrefix)
        return isNotFound && isURL ? "URLs are not fetched; download the file first" : description
    }

    /// A message for a failure to write `path`, which names the folder if that is missing.
    package func cause(writing path: ImagePath) -> String {
        let lacksFolder = isNotFound && !path.folder.bytes.isEmpty && FileSystem.kind(of: path.folder) == nil
        return lacksFolder ? "the folder \(path.folder) does not exist" : description
    }

    package var imageError: ImageError {
        ImageError(isShortage ? .outOfResources : (isNotFound ? .notFound : .unreadable), description)
    }
}
