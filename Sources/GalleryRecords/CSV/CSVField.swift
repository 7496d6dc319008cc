import GalleryColor

/// How a record's field is written in CSV. By default, it is text in one column with the field's name.
package struct CSVField: Sendable {
    /// What a field's cells hold. A malformed cell stays text, which the field then rejects.
    private enum Kind { case text, word, number, numbers, words, sentences, palette, error, thumbnails }

    package static let all: [CSVField] = RecordField.all.map(CSVField.init)

    private static let kinds: [String: Kind] = [
        "status": .word, "width": .number, "height": .number, "coverage": .number, "rgb": .numbers,
        "palette": .palette, "warnings": .sentences, "error": .error, "ambient": .words,
        "thumbnails": .thumbnails,
    ]
    private static let otherColumns: [String: [String]] = [
        "rgb": ["red", "green", "blue"], "error": ["error", "message"], "pathHex": [], "warningCodes": [],
        "fromThumbnail": [],
    ]

    package let field: RecordField
    /// The names of the field's columns. With several, each takes one element or member of the value.
    package let columns: [String]
    private let kind: Kind

    init(_ field: RecordField) {
        self.field = field
        columns = Self.otherColumns[field.name] ?? [field.name]
        kind = Self.kinds[field.name] ?? .text
    }

    /// The field's value as plain text, one cell for each of its columns.
    package func cells(of record: ImageRecord) -> [String] {
        guard let value = field.value(record) else { return columns.map { _ in "" } }
        let parts = columns.count > 1 ? value.parts : [value]
        return parts.map { $0.plainText(separator: [.sentences, .thumbnails].contains(kind) ? "; " : " ") }
    }

    /// Parses the field's value from its cells.
    package func value(of cells: [String]) -> FieldValue {
        switch kind {
        case .text: .text(cells[0])
        case .word: .text(cells[0].trimmed.lowercased())
        case .number: Self.number(cells[0])
        case .numbers: .list(cells.map(Self.number))
        case .words: .list(cells[0].split(separator: " ").map { .text(String($0)) })
        case .sentences: .list(cells[0].split(separator: ";").map { .text($0.trimmed) })
        case .palette: .list(cells[0].split(separator: " ").map(Self.paletteColor))
        case .thumbnails: .list(cells[0].split(separator: ";").map(Self.thumbnail))
        case .error: FieldValue(object: ["code": .text(cells[0]), "message": .text(cells[1])])
        }
    }

    /// Parses a number. Many spreadsheets write a decimal comma, and no number here groups its thousands.
    private static func number(_ cell: String) -> FieldValue {
        let number = Double(cell) ?? Double(cell.trimmed.escaped { $0 == "," ? "." : nil })
        return number.map(FieldValue.number) ?? .text(cell)
    }

    private static func paletteColor(_ entry: Substring) -> FieldValue {
        let hex = String(entry.prefix { $0 != ":" })
        return FieldValue(object: [
            "hex": .text(hex), "share": number(String(entry.dropFirst(hex.count + 1))),
        ])
    }

    private static func thumbnail(_ entry: Substring) -> FieldValue {
        let parts = entry.trimmed.split(separator: ":", maxSplits: 3).map(String.init)
        guard parts.count == 4 else { return .null }
        return FieldValue(object: [
            "width": number(parts[0]), "height": number(parts[1]), "format": .text(parts[2]),
            "path": .text(parts[3]),
        ])
    }
}
