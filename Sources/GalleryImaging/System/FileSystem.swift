internal import CGalleryShims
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

    var imageError: ImageError { ImageError(isNotFound ? .notFound : .unreadable, description) }
}

package struct FileStatus: Equatable {
    package enum Kind { case regular, folder, other }

    package let kind: Kind
    package let size: Int
    /// Nanoseconds since 1970.
    let modified: Int
    let permissions: mode_t
    let user: uid_t
    let group: gid_t

    init(_ status: gb_file_status) {
        kind = status.kind == GB_FILE_REGULAR ? .regular : (status.kind == GB_FILE_FOLDER ? .folder : .other)
        (size, modified, permissions) = (Int(status.size), Int(status.modified), mode_t(status.mode))
        (user, group) = (status.user, status.group)
    }
}

/// Operations on paths, which stay bytes all the way to the system.
package enum FileSystem {
    package static func status(of path: ImagePath, followingLinks: Bool = true) throws(SystemError)
        -> FileStatus
    {
        var status = gb_file_status()
        guard gb_status_of_path(try path.terminated(), followingLinks, &status) else { throw SystemError() }
        return FileStatus(status)
    }

    package static func kind(of path: ImagePath) -> FileStatus.Kind? { try? status(of: path).kind }

    /// The names in a folder, in no particular order.
    static func names(in folder: ImagePath) throws(SystemError) -> [ImagePath] {
        guard let directory = opendir(try folder.terminated()) else { throw SystemError() }
        defer { closedir(directory) }
        // An entry is only as long as its name, so the fixed-size field must not be copied whole.
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name)!
        var names: [ImagePath] = []
        while let entry = readdir(directory) {
            names.append(
                ImagePath(
                    terminated: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)))
        }
        return names
    }

    /// The absolute path of an existing file, with every link followed.
    package static func resolved(_ path: ImagePath) throws(SystemError) -> ImagePath {
        guard let resolved = realpath(try path.terminated(), nil) else { throw SystemError() }
        defer { free(resolved) }
        return ImagePath(terminated: resolved)
    }

    /// Throws unless this user may write to the file or folder.
    static func checkIsWritable(_ path: ImagePath) throws(SystemError) {
        guard access(try path.terminated(), W_OK) == 0 else { throw SystemError() }
    }

    static func move(_ path: ImagePath, to destination: ImagePath) throws(SystemError) {
        guard rename(try path.terminated(), try destination.terminated()) == 0 else { throw SystemError() }
    }

    static func remove(_ path: ImagePath) {
        if let name = try? path.terminated() { unlink(name) }
    }
}

extension ImagePath {
    fileprivate init(terminated text: UnsafePointer<CChar>) {
        self.init(bytes: UnsafeRawBufferPointer(start: text, count: strlen(text)))
    }

    /// The path as a C string. A zero byte would silently name another file, so it is refused.
    func terminated() throws(SystemError) -> [CChar] {
        guard !bytes.contains(0) else { throw SystemError(number: EINVAL) }
        return bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
    }
}
