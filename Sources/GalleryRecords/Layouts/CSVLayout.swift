import GalleryColor

/// Records as RFC 4180 fields.
package struct CSVLayout: RecordLayout {
    private let fields: [CSVField]
    private let isTerminal: Bool

    package init(fields: [RecordField], isTerminal: Bool) {
        self.fields = fields.map(CSVField.init).filter { !$0.columns.isEmpty }
        self.isTerminal = isTerminal
    }

    package var opening: String { fields.flatMap(\.columns).joined(separator: ",") + "\n" }

    package func text(for record: ImageRecord, isFirst: Bool) -> String {
        fields.flatMap { $0.cells(of: record) }.map(quoted).joined(separator: ",") + "\n"
    }

    /// A cell without the apostrophe that keeps it from running as a formula. Any other apostrophe is text.
    package static func unguarded(_ cell: String) -> String {
        cell.utf8.first == UInt8(ascii: "'") && needsGuard(cell.dropFirst()) ? String(cell.dropFirst()) : cell
    }

    /// Whether a cell needs an apostrophe before it, or a spreadsheet would run it as a formula. A cell that
    /// starts with an apostrophe gets one too, so that it reads back unchanged.
    private static func needsGuard(_ text: Substring) -> Bool {
        text.utf8.first { $0 != UInt8(ascii: " ") }.map("=+-@\t\r\n'".utf8.contains) ?? false
    }

    private func quoted(_ cell: String) -> String {
        var text = isTerminal ? cell.forTerminal : cell
        if Self.needsGuard(text[...]) { text = "'" + text }
        guard text.utf8.contains(where: ",;\"\t\r\n".utf8.contains) else { return text }
        return "\"" + text.escaped { $0 == "\"" ? "\"\"" : nil } + "\""
    }
}

extension FieldValue {
    /// A list's elements, or an object's values.
    var parts: [FieldValue] {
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
