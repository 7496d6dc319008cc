internal import CGalleryShims
import GalleryColor

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// A name in a folder.
package struct FolderEntry {
    package let name: ImagePath
    package let mayBeFolder: Bool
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

    /// Whether nothing has this name, not even a link. False if that is unknown, as inside a locked folder.
    package static func isGone(_ path: ImagePath) -> Bool {
        do {
            _ = try status(of: path, followingLinks: false)
            return false
        } catch {
            return error.isNotFound
        }
    }

    /// What a folder holds, in no particular order. Not every file system says what kind each entry is.
    package static func entries(in folder: ImagePath) throws(SystemError) -> [FolderEntry] {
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

    /// The path with its folder resolved to canonical form. The file itself may be a link, or missing.
    package static func resolvingFolder(of path: ImagePath) -> ImagePath {
        (try? resolved(path.folder.appending(".")))?.appending(path.name) ?? path
    }

    /// Throws unless this user may write to the file or folder.
    package static func checkIsWritable(_ path: ImagePath) throws(SystemError) {
        guard faccessat(AT_FDCWD, try path.terminated(), W_OK, AT_EACCESS) == 0 else { throw SystemError() }
    }

    /// Makes a folder, and any that are missing above it.
    package static func makeFolder(_ path: ImagePath) throws(SystemError) {
        guard kind(of: path) != .folder else { return }
        let parent = ImagePath(bytes: path.bytes.dropLast()).folder
        if !parent.bytes.isEmpty { try makeFolder(parent) }
        guard mkdir(try path.terminated(), 0o777) == 0 || kind(of: path) == .folder else {
            throw SystemError()
        }
    }

    package static func move(_ path: ImagePath, to destination: ImagePath) throws(SystemError) {
        guard rename(try path.terminated(), try destination.terminated()) == 0 else { throw SystemError() }
    }

    /// A hidden name that no other file has.
    package static func temporaryName() -> ImagePath {
        ImagePath(".gallerybg-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
    }

    /// Whether a name is one that `temporaryName` gives.
    package static func isTemporaryName(_ name: ImagePath) -> Bool {
        guard name.bytes.first == UInt8(ascii: ".") else { return false }
        let parts = name.description.split(separator: "-")
        return parts.count == 2 && parts[0] == ".gallerybg" && parts[1].hasSuffix(".tmp")
            && UInt64(parts[1].dropLast(".tmp".count), radix: 36) != nil
    }

    /// Removes a folder if it is empty.
    package static func removeFolder(_ path: ImagePath) {
        if let name = try? path.terminated() { rmdir(name) }
    }

    /// Removes a file. Returns the error, if there is one.
    @discardableResult
    package static func remove(_ path: ImagePath) -> SystemError? {
        guard let name = try? path.terminated() else { return SystemError(number: EINVAL) }
        return unlink(name) == 0 ? nil : SystemError()
    }
}

extension ImagePath {
    package init(terminated text: UnsafePointer<CChar>) {
        self.init(bytes: UnsafeRawBufferPointer(start: text, count: strlen(text)))
    }

    /// The path as a C string. A zero byte would silently name another file, so it is refused.
    package func terminated() throws(SystemError) -> [CChar] {
        guard !bytes.contains(0) else { throw SystemError(number: EINVAL) }
        return bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
    }
}
