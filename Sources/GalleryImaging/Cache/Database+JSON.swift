import GalleryColor

/// SQLite parses the cache's JSON, which keeps Foundation out of the C library.
extension Database {
    private struct Node {
        let id: Int
        let parent: Int
        let name: String
        /// Empty, if it is a list or an object.
        let value: FieldValue
    }

    /// SQLite may read a decimal one bit off. No number in a record has so many places, so rounding mends that.
    private static let decimalPlaces: Int = 9

    /// Null if the text is not JSON.
    func value(ofJSON json: [UInt8]) throws(Failure) -> FieldValue {
        let sql =
            "SELECT id, parent, key, type, atom FROM json_tree(CASE WHEN json_valid(?1) THEN ?1 ELSE 'null' END)"
        var nodes = try rows(sql, [.text(json)], read: Self.node)[...]
        return Self.takeValue(from: &nodes)
    }

    private static func node(in row: Row) -> Node {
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

    /// The nodes come in the order of the text, each before those inside it.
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
