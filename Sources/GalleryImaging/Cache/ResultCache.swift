import GalleryColor

/// Keeps records in an SQLite file, so that an unchanged image is measured once and an interrupted job resumes.
///
/// A record is kept under its absolute path, size, modification time and options. Threads and processes may
/// share a cache, and killing one loses nothing that it had finished.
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
        let status: FileStatus
        let options: String
    }

    private let path: ImagePath
    private let workingFolder: ImagePath
    private let isWritable: Bool
    private let state: Monitor<(database: Database?, failure: String?)>

    /// Opens a cache, or creates it. A file that is not a cache is refused, and never changed.
    ///
    /// A cache that this user cannot write still answers, and ``close()`` says that it kept nothing new.
    public init(path: ImagePath) throws(Failure) {
        self.path = path
        if let problem = OptionalLibrary.sqlite.problem {
            throw Failure(
                path: path, message: problem.message, isAboutAccess: problem.code == .outOfResources)
        }
        do {
            workingFolder = try FileSystem.resolved(".")
            let file = try CacheFile(workingFolder.appending(path))
            isWritable = file.obstacleToWriting == nil
            state = Monitor(
                (file.database, file.obstacleToWriting.map { "new results are not kept, since \($0)" }))
        } catch {
            throw Failure(path: path, message: "\(error)", isAboutAccess: !(error is CacheFile.Refusal))
        }
    }

    /// Folds the cache into its one file and closes it, as dropping it does too.
    ///
    /// Returns what went wrong while it was open, if anything. That never costs a result: after a failure, or
    /// after closing, images are measured as if there were no cache.
    @discardableResult
    public func close() -> Failure? {
        state.update { state in
            state.database = nil
            return state.failure.map { Failure(path: path, message: $0) }
        }
    }

    func record(for key: Key) -> ImageRecord? {
        let sql = """
            SELECT status, format, width, height, red, green, blue, coverage, palette, warnings FROM results
            WHERE path = ? AND options = ? AND size = ? AND modified = ?
            """
        let values = values(of: key)
        return using { try $0.first(sql, values) { Self.record(in: $0, path: key.path) } ?? nil }
    }

    func store(_ record: ImageRecord, for key: Key) {
        guard isWritable else { return }
        let levels = record.color?.roundedLevels ?? .zero
        let row: [Database.Value] = [
            .text(record.status.rawValue), .text(record.format ?? ""), .integer(record.width ?? 0),
            .integer(record.height ?? 0),
            .real(levels.x), .real(levels.y), .real(levels.z), .real(record.coverage ?? 0),
            .text(record.palette.map { "\($0.color.hex) \($0.share)" }.joined(separator: " ")),
            .text(record.warnings.joined(separator: "\n")),
        ]
        let values = values(of: key) + row
        using {
            try $0.run(
                "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        }
    }

    private static func record(in row: Database.Row, path: ImagePath) -> ImageRecord? {
        guard let status = ImageRecord.Status(rawValue: row.text(0)) else { return nil }
        let words = row.text(8).split(separator: " ")
        let palette = stride(from: 1, to: words.count, by: 2).compactMap { index in
            SRGBColor(hex: String(words[index - 1])).map {
                PaletteColor(color: $0, share: Double(words[index]) ?? 0)
            }
        }
        let color = status == .empty ? nil : SRGBColor(levels: SIMD3(row.real(4), row.real(5), row.real(6)))
        var record = ImageRecord(
            path: path, measurement: ColorMeasurement(color: color, coverage: row.real(7), palette: palette))
        record.status = status
        record.format = row.text(1)
        record.width = row.integer(2)
        record.height = row.integer(3)
        record.warnings = row.text(9).split(separator: "\n").map(String.init)
        return record
    }

    private func values(of key: Key) -> [Database.Value] {
        let relative =
            key.path.bytes.starts(with: "./".utf8)
            ? ImagePath(bytes: key.path.bytes.dropFirst().drop { $0 == ImagePath.separator }) : key.path
        return [
            .text(workingFolder.appending(relative).bytes), .text(key.options), .integer(key.status.size),
            .integer(key.status.modified),
        ]
    }

    @discardableResult
    private func using<Value>(_ body: (Database) throws -> Value?) -> Value? {
        state.update { state in
            do {
                return try state.database.flatMap(body)
            } catch {
                state = (nil, "\(error)")
                return nil
            }
        }
    }
}
