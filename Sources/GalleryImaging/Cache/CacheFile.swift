import GalleryCodecs
import GalleryColor
import GallerySystem

/// The cache's file format, and the checks that keep any other file from being touched.
struct CacheFile {
    /// The file is not a cache that this release may use.
    struct Refusal: Error, CustomStringConvertible {
        let description: String
    }

    /// "gbgc", in the field of SQLite's header that names the application.
    private static let applicationID: Int = 0x6762_6763
    private static let version: Int = 2
    private static let foreign = Refusal(description: "it is not a gallerybg cache, and was left as it is")

    /// `record` is a record's JSON. `extras` names the extra fields that were measured, since one may have no
    /// value. `modified` is the key's `stamp`.
    private static let schema: String = """
        CREATE TABLE results (
            path TEXT NOT NULL, options TEXT NOT NULL, size INTEGER NOT NULL, modified INTEGER NOT NULL,
            extras TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (path, options)
        ) WITHOUT ROWID
        """

    /// The caches that this process has opened. Closing any descriptor of a file drops all of the process's
    /// locks on it, so a file that SQLite may have open must not be reopened to check its header.
    private static let opened = Monitor<Set<ImagePath>>([])

    let database: Database
    /// Why the cache is read-only, or nil if it is writable.
    let obstacleToWriting: String?
    /// The file's path and its status at opening, if it is being read without locks.
    private var unlocked: (path: ImagePath, status: FileStatus)?

    /// Opens the cache at an absolute path, or creates it where there is no file or an empty one.
    init(_ path: ImagePath) throws {
        let existing = try? FileSystem.resolved(path)
        let obstacle = existing.flatMap(Self.obstacle)
        obstacleToWriting = obstacle
        // A write-ahead log means that a writer is running or was killed, and SQLite can then lock without
        // creating a file. With no log it cannot, so it reads unlocked, guarded by `checkIsUnchanged`.
        var readOnlyOptions = obstacle.map { _ in "readonly_shm=1" }
        if let existing, obstacle != nil {
            let status = try FileSystem.status(of: existing)
            if FileSystem.kind(of: Self.logs(of: existing)[0]) == nil {
                readOnlyOptions = "immutable=1"
                unlocked = (existing, status)
            }
        }
        database = try Self.opened.update { opened in
            if let existing, !opened.contains(existing) { try Self.checkHeader(of: existing) }
            // SQLite gives no cause when it cannot create a file.
            if existing == nil { try FileSystem.checkIsWritable(path.folder) }
            let database = try Database(path: path, readOnlyOptions: readOnlyOptions)
            opened.insert(try FileSystem.resolved(path))
            return database
        }
        if try Self.number("PRAGMA application_id", in: database) != Self.applicationID {
            try Self.create(in: database)
        }
        if try Self.number("PRAGMA user_version", in: database) == 1 {
            if let obstacle { throw Database.Failure(message: "it needs an upgrade, but \(obstacle)") }
            try Self.upgradeFromVersion1(database)
        }
        let found = try Self.number("PRAGMA user_version", in: database)
        guard found == Self.version else {
            throw Refusal(
                description:
                    "cache format version \(found) is newer than this release reads; upgrade gallerybg")
        }
        guard obstacle == nil else { return }
        // With a write-ahead log, each result can be its own transaction without waiting for the disk.
        try database.runWhenUnlocked("PRAGMA journal_mode = WAL")
        try database.run("PRAGMA synchronous = NORMAL")
    }

    /// Throws if an unlocked read may be inconsistent. A writer changes the main file only at a checkpoint.
    func checkIsUnchanged() throws(Database.Failure) {
        guard let unlocked, (try? FileSystem.status(of: unlocked.path)) != unlocked.status else { return }
        throw Database.Failure(message: "another run changed it while it was being read")
    }

    private static func logs(of file: ImagePath) -> [ImagePath] {
        ["-wal", "-shm"].map { ImagePath(bytes: file.bytes + $0.utf8) }
    }

    /// Why the cache or its logs cannot be written, or nil. Even to read, SQLite creates a log beside the
    /// file. One created by a user who cannot write the cache would stay behind, and lock the owner out.
    private static func obstacle(toWriting file: ImagePath) -> String? {
        for place in [file, file.folder] + logs(of: file) {
            do { try FileSystem.checkIsWritable(place) } catch {
                if !error.isNotFound { return "\(place) cannot be written: \(error)" }
            }
        }
        return nil
    }

    /// Checks the header without SQLite, which would leave files of its own beside someone else's database.
    private static func checkHeader(of path: ImagePath) throws {
        guard FileSystem.kind(of: path) == .regular else { throw foreign }
        let header = try OpenFile(reading: path).readSome()
        guard
            header.isEmpty
                || (header.has("SQLite format 3\0") && header.integer(at: 68, size: 4) == applicationID)
        else { throw foreign }
    }

    /// Creates the table. Another run may be doing the same, so the checks are repeated under the lock.
    private static func create(in database: Database) throws {
        try database.run("BEGIN IMMEDIATE")
        if try number("PRAGMA application_id", in: database) != applicationID {
            guard try number("SELECT count(*) FROM sqlite_master", in: database) == 0 else { throw foreign }
            for sql in [
                schema, "PRAGMA application_id = \(applicationID)", "PRAGMA user_version = \(version)",
            ] { try database.run(sql) }
        }
        try database.run("COMMIT")
    }

    /// Replaces a version 1 table with an empty one. Its results are all of formula 1, which is never used.
    private static func upgradeFromVersion1(_ database: Database) throws {
        try database.run("BEGIN IMMEDIATE")
        // Another run may have done it while this one waited for the lock.
        if try number("PRAGMA user_version", in: database) == 1 {
            for sql in ["DROP TABLE results", schema, "PRAGMA user_version = \(version)"] {
                try database.run(sql)
            }
        }
        try database.run("COMMIT")
    }

    static func number(_ sql: String, in database: Database) throws(Database.Failure) -> Int {
        try database.first(sql) { $0.integer(0) } ?? 0
    }
}
