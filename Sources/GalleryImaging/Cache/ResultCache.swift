import GalleryColor
import GalleryRecords
import GallerySystem

/// Keeps records in an SQLite file, so an unchanged image is measured once and an interrupted job resumes.
///
/// A record is kept under its absolute path and options, and is used until the file changes in any way.
/// Threads and processes may share a cache, and killing one loses nothing that it had stored.
///
/// ```swift
/// let analyzer = GalleryAnalyzer(cache: try ResultCache(path: "colors.db"))
/// ```
public final class ResultCache: Sendable {
    /// Why a cache cannot be used.
    public struct Failure: Error, Hashable, CustomStringConvertible {
        /// The cache's path.
        public let path: ImagePath
        /// The cause in words.
        public let message: String
        /// Whether the system refused access, as opposed to the file's being of the wrong kind.
        package var isAboutAccess: Bool = false

        /// The path and the cause.
        public var description: String { "\(path): cannot use the cache: \(message)" }
    }

    /// Identifies one state of one file, measured one way.
    struct Key {
        let path: ImagePath
        let options: String
        let size: Int
        /// The file's `FileStatus.stamp`: a hash of its times and inode.
        let stamp: Int
    }

    /// A record, and the extra fields that were measured for it.
    struct Entry {
        var record: ImageRecord
        var extras: Set<Extra> = []
    }

    /// A transaction costs as much as decoding a file of this size, so a long run may batch smaller files.
    private static let largestFileGrouped: Int = 32 << 10
    private static let groupSize: Int = 256

    private let path: ImagePath
    private let groupsWrites: Bool
    /// The rows waiting for the next transaction, and the number of rows stored since opening.
    private let writes = Monitor<(waiting: [[Database.Value]], count: Int)>(([], 0))
    private let workingFolder: ImagePath
    private let isWritable: Bool
    private let parser = SQLiteJSON()
    private let state: Monitor<(file: CacheFile?, failure: String?)>

    /// Opens a cache, or creates it. A file that is not a cache is refused, and never changed.
    ///
    /// A cache that this user cannot write is still read, and ``close()`` reports that nothing new was kept.
    public convenience init(path: ImagePath) throws(Failure) {
        try self.init(path: path, groupsWrites: false)
    }

    /// With `groupsWrites`, small files' results are written in batches. The last is lost without `close()`.
    package init(path: ImagePath, groupsWrites: Bool) throws(Failure) {
        self.path = path
        self.groupsWrites = groupsWrites
        if let problem = OptionalLibrary.sqlite.problem {
            throw Failure(
                path: path, message: problem.message, isAboutAccess: problem.code == .outOfResources)
        }
        do {
            // Before version 3.38, SQLite could be built without JSON, and then no look-up would ever hit.
            _ = try parser.value(of: "null")
            workingFolder = try FileSystem.resolved(".")
            let file = try CacheFile(workingFolder.appending(path))
            isWritable = file.obstacleToWriting == nil
            state = Monitor(
                (file, file.obstacleToWriting.map { "new results are not kept, since \($0)" }))
        } catch {
            throw Failure(path: path, message: "\(error)", isAboutAccess: !(error is CacheFile.Refusal))
        }
    }

    /// Merges the write-ahead log into the cache file and closes it. Releasing the cache does the same.
    ///
    /// Returns what went wrong while it was open, if anything. No record is lost that way: after a failure,
    /// or after closing, images are measured as if there were no cache.
    @discardableResult
    public func close() -> Failure? {
        write(writes.update { exchange(&$0.waiting, with: []) })
        return state.update { state in
            state.file = nil
            return state.failure.map { Failure(path: path, message: $0) }
        }
    }

    func entry(for key: Key) -> Entry? {
        let sql =
            "SELECT extras, record FROM results WHERE path = ? AND options = ? AND size = ? AND modified = ?"
        let values = values(of: key)
        guard let row = using({ try $0.first(sql, values) { (extras: $0.text(0), json: $0.text(1)) } }),
            // A damaged record is measured again.
            var record = try? ImageRecord(fields: parser.value(of: row.json))
        else { return nil }
        record.path = key.path
        return Entry(
            record: record,
            extras: Set(row.extras.split(separator: " ").compactMap { Extra(rawValue: String($0)) }))
    }

    func store(_ entry: Entry, for key: Key) {
        guard isWritable else { return }
        var record = entry.record
        record.path = ""
        record.thumbnails = []
        let values =
            values(of: key) + [
                .text(entry.extras.map(\.rawValue).sorted().joined(separator: " ")),
                .text(record.fields.json),
            ]
        write(
            writes.update { writes in
                writes.waiting.append(values)
                writes.count += 1
                let mayWait =
                    groupsWrites && writes.count > Self.groupSize
                    && key.size <= Self.largestFileGrouped
                return mayWait && writes.waiting.count < Self.groupSize
                    ? [] : exchange(&writes.waiting, with: [])
            })
    }

    private func write(_ rows: [[Database.Value]]) {
        guard !rows.isEmpty else { return }
        using { database in
            try database.run("BEGIN IMMEDIATE")
            for row in rows {
                try database.run("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)", row)
            }
            try database.run("COMMIT")
        }
    }

    private func values(of key: Key) -> [Database.Value] {
        let relative =
            key.path.bytes.starts(with: "./".utf8)
            ? ImagePath(bytes: key.path.bytes.dropFirst().drop { $0 == ImagePath.separator }) : key.path
        return [
            .text(workingFolder.appending(relative).bytes), .text(key.options), .integer(key.size),
            .integer(key.stamp),
        ]
    }

    @discardableResult
    private func using<Value>(_ body: (Database) throws -> Value?) -> Value? {
        state.update { state in
            do {
                guard let file = state.file else { return nil }
                let value = try body(file.database)
                try file.checkIsUnchanged()
                return value
            } catch {
                state = (nil, "\(error)")
                return nil
            }
        }
    }
}
