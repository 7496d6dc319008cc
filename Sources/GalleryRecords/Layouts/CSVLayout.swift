import GalleryColor

/// Records as RFC 4180 fields.
package struct CSVLayout: RecordLayout {
    private let fields: [RecordField]
    private let isTerminal: Bool

    package init(fields: [RecordField], isTerminal: Bool) {
        self.fields = fields.filter { !$0.columns.isEmpty }
        self.isTerminal = isTerminal
    }

    package var opening: String { fields.flatMap(\.columns).joined(separator: ",") + "\n" }

    package func text(for record: ImageRecord, isFirst: Bool) -> String {
        fields.flatMap { $0.cells(of: record) }.map(quoted).joined(separator: ",") + "\n"
    }

    private func quoted(_ cell: String) -> String {
        var text = isTerminal ? cell.forTerminal : cell
        // A spreadsheet would run these as formulas. A leading apostrophe is guarded too, so that one can always be removed.
        if let first = text.utf8.first(where: { $0 != 0x20 }), "=+-@\t\r\n'".utf8.contains(first) {
            text = "'" + text
        }
        guard text.utf8.contains(where: ",;\"\t\r\n".utf8.contains) else { return text }
        return "\"" + text.escaped { $0 == "\"" ? "\"\"" : nil } + "\""
    }
}

extension RecordField {
    /// The field's value as plain text, one cell for each of its columns.
    package func cells(of record: ImageRecord) -> [String] {
        guard let value = value(record) else { return columns.map { _ in "" } }
        let parts = columns.count > 1 ? value.parts : [value]
        return parts.map { $0.plainText(separator: separator) }
    }
}

extension FieldValue {
    /// A list's elements, or an object's values.
    fileprivate var parts: [FieldValue] {
        switch self {
        case .list(let values): values
        case .object(let members): members.map(\.value)
        default: [self]
        }
    }

    /// The value with no quotes or brackets, and with a colon between an object's values.
    package func plainText(separator: String = " ") -> String {
        switch self {
        case .text(let text): text
        case .list: parts.map { $0.plainText() }.joined(separator: separator)
        case .object: parts.map { $0.plainText() }.joined(separator: ":")
        default: json
        }
    }
}
