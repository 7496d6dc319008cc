internal import CGalleryShims
import GalleryColor

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// A file descriptor, which closes when the last reference goes.
package final class OpenFile: Sendable {
    enum LockOutcome { case taken, busy, unsupported }

    /// The most bytes of a file or a pipe that are read into memory whole.
    package static let mostBytesHeld: Int = 1 << 30

    package static let standardInput = OpenFile(descriptor: 0)
    package static let standardOutput = OpenFile(descriptor: 1)
    package static let standardError = OpenFile(descriptor: 2)

    package let descriptor: Int32

    package init(descriptor: Int32) { self.descriptor = descriptor }

    private convenience init(_ path: ImagePath, flags: Int32, mode: mode_t = 0o666) throws(SystemError) {
        let descriptor = open(try path.terminated(), flags | O_CLOEXEC | O_NOCTTY, mode)
        guard descriptor >= 0 else { throw SystemError() }
        self.init(descriptor: descriptor)
    }

    /// Opens a file to read. Unless it `waits`, a named pipe without a writer opens at once.
    package convenience init(reading path: ImagePath, waits: Bool = true) throws(SystemError) {
        try self.init(path, flags: O_RDONLY | (waits ? 0 : O_NONBLOCK))
    }

    /// Opens a file to write. If `isNew`, the file is created and must not exist. Otherwise it must exist.
    convenience init(writing path: ImagePath, isNew: Bool) throws(SystemError) {
        try self.init(path, flags: O_WRONLY | (isNew ? O_CREAT | O_EXCL : 0))
    }

    /// Makes a new file to write and read back, which no other user may open.
    convenience init(creatingPrivate path: ImagePath) throws(SystemError) {
        try self.init(path, flags: O_RDWR | O_CREAT | O_EXCL, mode: 0o600)
    }

    deinit { close(descriptor) }

    /// The terminal's width, or nil if this is not a terminal.
    package var terminalColumns: Int? {
        guard isatty(descriptor) == 1 else { return nil }
        let columns = Int(gb_terminal_columns(descriptor))
        return columns > 0 ? columns : 80
    }

    package func status() throws(SystemError) -> FileStatus {
        try FileStatus(descriptor: descriptor)
    }

    /// Waits for some bytes and returns them. An empty result means the end of the file.
    package func readSome() throws(SystemError) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: 1 << 14)
        let count = try retrying(until: POLLIN) { read(descriptor, &bytes, bytes.count) }
        bytes.removeLast(bytes.count - count)
        return bytes
    }

    /// Everything up to the end.
    package func readAll() throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = []
        while case let more = try readSome(), !more.isEmpty {
            guard bytes.count + more.count <= Self.mostBytesHeld else { throw .tooLarge }
            bytes += more
        }
        return bytes
    }

    /// Tries to take an exclusive lock, which lasts while the file is open.
    func lockIfFree() -> LockOutcome {
        if flock(descriptor, LOCK_EX | LOCK_NB) == 0 { return .taken }
        return errno == EWOULDBLOCK ? .busy : .unsupported
    }

    /// Waits for the exclusive lock. Returns false if another process held it for the whole wait.
    package func lock(waitingMilliseconds patience: Int) -> Bool {
        let pause = 50
        for _ in 0...patience / pause {
            if lockIfFree() != .busy { return true }
            Threads.sleep(milliseconds: pause)
        }
        return false
    }

    /// A part of a regular file, all of which must be there.
    package func bytes(in range: Range<Int>) throws(SystemError) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: range.count)
        var done = 0
        while done < bytes.count {
            let count = try retrying(until: POLLIN) {
                bytes[done...].withUnsafeMutableBytes {
                    pread(descriptor, $0.baseAddress, $0.count, off_t(range.lowerBound + done))
                }
            }
            guard count > 0 else { throw SystemError(number: EIO) }
            done += count
        }
        return bytes
    }

    package func writeAll(_ bytes: [UInt8]) throws(SystemError) {
        var done = 0
        while done < bytes.count {
            done += try retrying(until: POLLOUT) {
                bytes[done...].withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
            }
        }
    }

    /// Takes on another file's permissions and, as far as this user may give them, its group and owner.
    func copyAccess(from other: FileStatus) {
        _ = fchown(descriptor, .max, other.group)
        fchmod(descriptor, other.permissions)
        _ = fchown(descriptor, other.user, .max)
    }

    /// Waits until the disk has the data, which is when some file systems first report that they are full.
    func synchronize() throws(SystemError) {
        guard fsync(descriptor) == 0 || errno == EINVAL else { throw SystemError() }
    }

    /// Repeats a call that a signal interrupted, or that found a non-blocking pipe not ready.
    private func retrying(until event: Int32, _ call: () -> Int) throws(SystemError) -> Int {
        while true {
            let result = call()
            if result >= 0 { return result }
            guard errno == EINTR || errno == EAGAIN else { throw SystemError() }
            var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
            poll(&request, 1, -1)
        }
    }
}
