import GalleryColor

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// A failed system call.
package struct SystemError: Error, CustomStringConvertible {
    package let number: Int32

    package init(number: Int32 = errno) { self.number = number }

    package var isNotFound: Bool { number == ENOENT || number == ENOTDIR }
    package var isBrokenPipe: Bool { number == EPIPE }

    package var description: String {
        let text = String(cString: strerror(number))
        return text.prefix(1).lowercased() + text.dropFirst()
    }

    var isShortage: Bool { [EMFILE, ENFILE, ENOMEM].contains(number) }

    package var imageError: ImageError {
        ImageError(isShortage ? .outOfResources : (isNotFound ? .notFound : .unreadable), description)
    }
}
