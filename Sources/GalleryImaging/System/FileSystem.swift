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

    var isShortage: Bool { [EMFILE, ENFILE, ENOMEM].contains(number) }

    var imageError: ImageError {
        ImageError(isShortage ? .outOfResources : (isNotFound ? .notFound : .unreadable), description)
    }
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

    /// The same for every name of one file.
    package let identity: SIMD2<UInt64>

    init(_ status: gb_file_status) {
        identity = SIMD2(status.device, status.inode)
        kind = status.kind == GB_FILE_REGULAR ? .regular : (status.kind == GB_FILE_FOLDER ? .folder : .other)
        size = Int(status.size)
        modified = Int(status.modified)
        permissions = mode_t(status.mode)
        user = status.user
        group = status.group
    }
}

struct FolderEntry {
    let name: ImagePath
    let mayBeFolder: Bool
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

    /// What a folder holds, in no particular order. Not every file system says what kind each entry is.
    static func entries(in folder: ImagePath) throws(SystemError) -> [FolderEntry] {
        guard let directory = opendir(try folder.terminated()) else { throw SystemError() }
        defer { closedir(directory) }
        // An entry is only as long as its name, so the fixed-size field must not be copied whole.
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name)!
        var entries: [FolderEntry] = []
        while true {
            // Only errno tells a failure from the end of the folder.
            errno = 0
            guard let entry = readdir(directory) else { break }
            let name = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
            let mayBeFolder = [Int(DT_DIR), Int(DT_UNKNOWN)].contains(Int(entry.pointee.d_type))
            entries.append(FolderEntry(name: ImagePath(terminated: name), mayBeFolder: mayBeFolder))
        }
        guard errno == 0 else { throw SystemError() }
        return entries
    }

    /// The absolute path of an existing file, with every link followed.
    package static func resolved(_ path: ImagePath) throws(SystemError) -> ImagePath {
        guard let resolved = realpath(try path.terminated(), nil) else { throw SystemError() }
        defer { free(resolved) }
        return ImagePath(terminated: resolved)
    }

    /// Throws unless this user may write to the file or folder.
    static func checkIsWritable(_ path: ImagePath) throws(SystemError) {
        guard faccessat(AT_FDCWD, try path.terminated(), W_OK, AT_EACCESS) == 0 else { throw SystemError() }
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
