internal import CGalleryShims

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// What the system says about a file.
package struct FileStatus: Equatable {
    package enum Kind { case regular, folder, other }

    /// Linux takes file times from a clock that ticks in steps of up to this many milliseconds.
    private static let clockStep: Int = 10

    package let kind: Kind
    package let size: Int
    /// The modification time (mtime), in nanoseconds since 1970.
    package let modified: Int
    /// The status change time (ctime), likewise. Any change updates it, even one that sets `modified` back.
    package let changed: Int
    let permissions: mode_t
    let user: uid_t
    let group: gid_t

    /// The device and inode, which are the same for every name of one file.
    package let identity: SIMD2<UInt64>

    package init(descriptor: Int32) throws(SystemError) {
        var status = gb_file_status()
        guard gb_status_of_descriptor(descriptor, &status) else { throw SystemError() }
        self.init(status)
    }

    init(_ status: gb_file_status) {
        identity = SIMD2(status.device, status.inode)
        kind = status.kind == GB_FILE_REGULAR ? .regular : (status.kind == GB_FILE_FOLDER ? .folder : .other)
        size = Int(status.size)
        modified = Int(status.modified)
        changed = Int(status.changed)
        permissions = mode_t(status.mode)
        user = status.user
        group = status.group
    }

    /// A hash of the file's times and inode, which any change alters. Tools such as `cp -p` set `modified`
    /// back, but none can do that to `changed`. The inode tells apart two files that have swapped names.
    package var stamp: Int {
        let inode = Int(truncatingIfNeeded: identity.y)
        return [modified, changed, inode].reduce(0) { $0 &* 1_000_003 &+ $1 }
    }

    /// If the file has just changed, waits for the clock to tick, so that another change gets a new time.
    package func waitUntilChangesShow() {
        let age = (Int(gb_now()) - changed) / 1_000_000
        if (0...Self.clockStep).contains(age) { Threads.sleep(milliseconds: Self.clockStep + 1 - age) }
    }
}
