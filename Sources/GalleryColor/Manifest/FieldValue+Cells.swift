/// The ways in which cells of CSV stand for a value. What is not well formed stays text, for the field to refuse.
extension FieldValue {
    @Sendable static func text(inCells cells: [String]) -> FieldValue { .text(cells[0]) }

    @Sendable static func word(inCells cells: [String]) -> FieldValue { .text(cells[0].trimmed.lowercased()) }

    /// Spreadsheets in much of the world write a decimal comma. No number here has a thousands separator.
    @Sendable static func number(inCells cells: [String]) -> FieldValue {
        Double(cells[0].trimmed.escaped { $0 == "," ? "." : nil }).map(FieldValue.number) ?? .text(cells[0])
    }

    @Sendable static func numbers(inCells cells: [String]) -> FieldValue {
        .list(cells.map { number(inCells: [$0]) })
    }

    /// One word, or a list of them.
    @Sendable static func words(inCells cells: [String]) -> FieldValue {
        let words = cells[0].split(separator: " ").map { FieldValue.text(String($0)) }
        return words.count == 1 ? words[0] : .list(words)
    }

    @Sendable static func sentences(inCells cells: [String]) -> FieldValue {
        .list(cells[0].split(separator: ";").map { .text($0.trimmed) })
    }

    @Sendable static func palette(inCells cells: [String]) -> FieldValue {
        let entries = cells[0].split(separator: " ").map { entry in
            let hex = String(entry.prefix { $0 != ":" })
            let share = String(entry.dropFirst(hex.count + 1))
            return FieldValue(object: ["hex": .text(hex), "share": number(inCells: [share])])
        }
        return .list(entries)
    }

    @Sendable static func error(inCells cells: [String]) -> FieldValue {
        FieldValue(object: ["code": .text(cells[0]), "message": .text(cells[1])])
    }
}
