import GalleryColor

/// The cache's file format, and the checks that keep any other file from being touched.
enum CacheFile {
    /// "gbgc", in the field of SQLite's header that names the application.
    private static let applicationID: Int = 0x6762_6763
    private static let version: Int = 1
    private static let foreign = Database.Failure(
        message: "it is not a gallerybg cache, and was left as it is")

    private static let schema: String = """
        CREATE TABLE results (
            path TEXT NOT NULL, options TEXT NOT NULL, size INTEGER NOT NULL, modified INTEGER NOT NULL,
            status TEXT NOT NULL, format TEXT NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,
            red REAL NOT NULL, green REAL NOT NULL, blue REAL NOT NULL, coverage REAL NOT NULL,
            palette TEXT NOT NULL, warnings TEXT NOT NULL, PRIMARY KEY (path, options)
        ) WITHOUT ROWID
        """

    /// Closing any descriptor of a file drops all of this process's locks on it. So a file that SQLite may
    /// have open here must not be opened again to look at its header.
    private static let opened = Monitor<Set<ImagePath>>([])

    /// Opens the cache at an absolute path, or creates it where there is no file or an empty one.
    static func open(_ path: ImagePath) throws -> Database {
        let database: Database = try opened.update { opened in
            if let real = try? FileSystem.resolved(path), !opened.contains(real) { try checkHeader(of: real) }
            // SQLite gives no cause when it cannot create a file.
            if FileSystem.kind(of: path) == nil { try FileSystem.checkIsWritable(path.folder) }
            let database = try Database(path: path)
            opened.insert(try FileSystem.resolved(path))
            return database
        }
        if try number("PRAGMA application_id", in: database) != applicationID { try create(in: database) }
        let found = try number("PRAGMA user_version", in: database)
        guard found == version else {
            throw Database.Failure(
                message: "cache format version \(found) is newer than this release reads; upgrade gallerybg")
        }
        // With a write-ahead log, each result can be a transaction of its own without waiting for the disk.
        try database.runWhenUnlocked("PRAGMA journal_mode = WAL")
        try database.run("PRAGMA synchronous = NORMAL")
        return database
    }

    /// SQLite would leave files of its own beside someone else's database, so the header is read without it.
    private static func checkHeader(of path: ImagePath) throws {
        guard FileSystem.kind(of: path) == .regular else { throw foreign }
        let header = try OpenFile(reading: path).readSome()
        guard
            header.isEmpty
                || (header.has("SQLite format 3\0") && header.integer(at: 68, size: 4) == applicationID)
        else { throw foreign }
    }

    /// Another run may be doing the same, so everything is looked at again under the lock.
    private static func create(in database: Database) throws(Database.Failure) {
        try database.run("BEGIN IMMEDIATE")
        if try number("PRAGMA application_id", in: database) != applicationID {
            guard try number("SELECT count(*) FROM sqlite_master", in: database) == 0 else { throw foreign }
            for sql in [
                schema, "PRAGMA application_id = \(applicationID)", "PRAGMA user_version = \(version)",
            ] { try database.run(sql) }
        }
        try database.run("COMMIT")
    }

    private static func number(_ sql: String, in database: Database) throws(Database.Failure) -> Int {
        try database.first(sql) { $0.integer(0) } ?? 0
    }
}
