import GalleryColor
import GallerySystem

/// SQLite parses the cache's JSON, which keeps Foundation out of the C library.
struct SQLiteJSON: Sendable {
    private struct Node {
        let id: Int
        let parent: Int
        let name: String
        /// The node's value. A list or an object is empty here, since its contents are separate nodes.
        let value: FieldValue
    }

    /// SQLite may parse a decimal one bit off. Rounding fixes that, since no record has this many places.
    private static let decimalPlaces: Int = 9

    /// A pool of in-memory connections. Each thread borrows one, so none holds the cache's lock to parse.
    private let idle = Monitor<[Database]>([])

    func value(of json: String) throws -> FieldValue {
        let database = try idle.update { $0.popLast() } ?? Database(path: ":memory:")
        defer { idle.update { $0.append(database) } }
        let sql = "SELECT id, parent, key, type, atom FROM json_tree(?)"
        var nodes = try database.rows(sql, [.text(json)], read: Self.node)[...]
        return Self.takeValue(from: &nodes)
    }

    private static func node(in row: Database.Row) -> Node {
        let value: FieldValue =
            switch row.text(3) {
            case "text": .text(row.text(4))
            case "integer", "real": .number(row.real(4).rounded(places: decimalPlaces))
            case "array": .list([])
            case "object": .object([])
            case let word: Bool(word).map(FieldValue.flag) ?? .null
            }
        return Node(id: row.integer(0), parent: row.integer(1), name: row.text(2), value: value)
    }

    /// Builds a value from the nodes at the front. They are in document order, each before its children.
    private static func takeValue(from nodes: inout ArraySlice<Node>) -> FieldValue {
        guard let node = nodes.popFirst() else { return .null }
        var members: [FieldValue.Member] = []
        while let child = nodes.first, child.parent == node.id {
            members.append(FieldValue.Member(child.name, takeValue(from: &nodes)))
        }
        switch node.value {
        case .list: return .list(members.map(\.value))
        case .object: return .object(members)
        default: return node.value
        }
    }
}
