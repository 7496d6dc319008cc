internal import CGalleryShims
import GalleryColor
import GallerySystem

/// A database connection, for one thread at a time. The SQLite library must already be loaded.
final class Database {
    struct Failure: Error, CustomStringConvertible {
        let message: String

        var description: String { message }
    }

    enum Value {
        case integer(Int)
        case text([UInt8])

        static func text(_ text: String) -> Value { .text(Array(text.utf8)) }
    }

    /// The current row of a query.
    struct Row {
        fileprivate let statement: OpaquePointer

        func integer(_ column: Int32) -> Int { Int(gb_sql_integer(statement, column)) }
        func real(_ column: Int32) -> Double { gb_sql_real(statement, column) }
        func text(_ column: Int32) -> String {
            gb_sql_text(statement, column).map { String(cString: $0) } ?? ""
        }
    }

    private static let patienceMilliseconds: Int32 = 30_000

    private var connection: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    /// `readOnlyOptions` is a URI query string that tells SQLite how to read a file that it must not write.
    init(path: ImagePath, readOnlyOptions: String? = nil) throws {
        let name = readOnlyOptions.map { ImagePath("file://\(path.forURL)?\($0)") } ?? path
        guard
            gb_sql_open(try name.terminated(), readOnlyOptions != nil, Self.patienceMilliseconds, &connection)
        else {
            throw failure
        }
    }

    deinit {
        for statement in statements.values { gb_sql_finalize(statement) }
        gb_sql_close(connection)
    }

    func run(_ sql: String, _ values: [Value] = []) throws(Failure) { _ = try first(sql, values) { _ in } }

    /// Runs one of the few statements for which SQLite does not wait for locks by itself.
    func runWhenUnlocked(_ sql: String) throws(Failure) {
        let statement = try prepared(sql)
        defer { gb_sql_reset(statement) }
        var step = gb_sql_next(statement)
        var tries = Self.patienceMilliseconds / 10
        while step == GB_SQL_BUSY, tries > 0 {
            gb_sql_reset(statement)
            Threads.sleep(milliseconds: 10)
            step = gb_sql_next(statement)
            tries = tries - 1
        }
        guard step == GB_SQL_ROW || step == GB_SQL_DONE else { throw failure }
    }

    /// Runs a statement, and reads its first row if it has one.
    func first<Result>(_ sql: String, _ values: [Value] = [], read: (Row) -> Result) throws(Failure)
        -> Result?
    {
        try rows(sql, values, read: read).first
    }

    /// Runs a statement, and reads each of its rows.
    func rows<Result>(_ sql: String, _ values: [Value], read: (Row) -> Result) throws(Failure) -> [Result] {
        let statement = try prepared(sql)
        defer { gb_sql_reset(statement) }
        for (index, value) in zip(Int32(1)..., values) {
            let isBound =
                switch value {
                case .integer(let number): gb_sql_bind_integer(statement, index, Int64(number))
                case .text(let bytes): gb_sql_bind_text(statement, index, bytes, Int32(bytes.count))
                }
            guard isBound else { throw failure }
        }
        var results: [Result] = []
        while case let step = gb_sql_next(statement), step != GB_SQL_DONE {
            guard step == GB_SQL_ROW else { throw failure }
            results.append(read(Row(statement: statement)))
        }
        return results
    }

    private func prepared(_ sql: String) throws(Failure) -> OpaquePointer {
        if let statement = statements[sql] { return statement }
        guard let statement = gb_sql_prepare(connection, sql) else { throw failure }
        statements[sql] = statement
        return statement
    }

    private var failure: Failure { Failure(message: String(cString: gb_sql_message(connection))) }
}

extension OptionalLibrary {
    /// The library that stores the result cache.
    package static let sqlite = OptionalLibrary("SQLite", runtime: "libsqlite3-0", headers: "libsqlite3-dev")
    { gb_sqlite_load().rawValue }
}
