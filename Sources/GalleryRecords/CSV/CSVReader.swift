import GalleryColor

/// Reads records back from the CSV that `analyze` writes, also after a spreadsheet has saved it.
struct CSVReader {
    typealias Failure = ManifestReader.Failure

    private static let delimiters: [UInt8] = Array(",;\t".utf8)
    private static let quote = UInt8(ascii: "\"")
    private static let lineFeed = UInt8(ascii: "\n")
    private static let carriageReturn = UInt8(ascii: "\r")

    /// The cells of a row, as places in the text. A quoted one has its quotes.
    private var cells: [Range<Int>] = []
    private var text: TextWindow
    private var delimiter: UInt8 = Self.delimiters[0]

    private init(text: TextWindow) { self.text = text }

    static func records(in text: TextWindow, into saved: SavedRecords, areCaptions: Bool = false)
        throws(Failure) -> SavedRecords
    {
        var reader = CSVReader(text: text)
        var saved = saved
        saved.isCSV = true
        let outcome = Result { () throws(Failure) in try reader.read(into: &saved, areCaptions: areCaptions) }
        try reader.text.checkAllIsUTF8()
        try outcome.get()
        return saved
    }

    private mutating func read(into saved: inout SavedRecords, areCaptions: Bool) throws(Failure) {
        // Our own column names hold no delimiter, and Excel's "sep=;" line names it too.
        text.skip { !Self.delimiters.contains($0) }
        delimiter = text.current() ?? delimiter
        text.position = 0
        if text.bytes.starts(with: "sep=".utf8) { _ = try nextRow() }
        guard try nextRow() else { return }
        let titles = cells.indices.map { cell($0).trimmed }
        let names = titles.map { $0.lowercased() }
        guard !areCaptions || names.contains("path") else {
            throw failure("its first row names no 'path' column")
        }
        guard areCaptions || names.contains(where: ["hex", "status", "thumbhash", "blurhash"].contains) else {
            throw failure(
                "not a gallerybg manifest: it is neither JSON, nor CSV whose first row names a 'hex' column")
        }
        // Of two columns with one name, the first counts.
        let fields = CSVField.all.filter { saved.wanted?.contains($0.field.name) ?? true }
            .map { field in (field, places: field.columns.map { names.firstIndex(of: $0.lowercased()) }) }
            .filter { $0.places.contains { $0 != nil } }
        let taken = Set(fields.flatMap(\.places))
        let others = saved.wanted == nil ? names.indices.filter { !taken.contains($0) } : []
        let hex = names.firstIndex(of: "hex")

        while try nextRow() {
            // A row that was cut could otherwise end in a shorter hex color.
            guard cells.count == names.count else {
                throw failure("the row has \(cells.count) cells, but the header has \(names.count)")
            }
            var members = areCaptions ? [FieldValue.Member("status", .text("empty"))] : []
            members.reserveCapacity(names.count)
            for (field, places) in fields {
                guard
                    let value = value(of: field, at: places, hasHex: hex.map { !cells[$0].isEmpty } ?? false)
                else { continue }
                members.append(FieldValue.Member(field.field.name, value))
            }
            for place in others where !cell(place).isEmpty || names[place] == "caption" {
                members.append(FieldValue.Member(titles[place], .text(CSVLayout.unguarded(cell(place)))))
            }
            do { try saved.add(.object(members)) } catch { throw failure(error.explanation(in: "")) }
        }
    }

    /// Nil if the row does not give the field.
    private func value(of field: CSVField, at places: [Int?], hasHex: Bool) -> FieldValue? {
        if field.holdsNumbers {
            let numbers = places.compactMap {
                $0.flatMap { text.decimal(in: cells[$0]) }.map(FieldValue.number)
            }
            if numbers.count == places.count { return numbers.count == 1 ? numbers[0] : .list(numbers) }
        }
        let texts = places.map { $0.map { CSVLayout.unguarded(cell($0)) } ?? "" }
        let filled = texts.count { !$0.trimmed.isEmpty }
        let isGiven =
            switch field.field.name {
            // An empty title says that there is to be no caption.
            case "title": true
            // The levels only refine `hex`, so with one of them gone, that serves.
            case "rgb" where hasHex: filled == texts.count
            default: filled > 0
            }
        return isGiven ? field.value(of: texts) : nil
    }

    private func failure(_ reason: String) -> Failure { text.failure(at: cells[0].lowerBound, reason) }

    /// Reads the next row that is not blank, and says whether there was one.
    private mutating func nextRow() throws(Failure) -> Bool {
        while text.current() != nil {
            try text.forget()
            cells.removeAll(keepingCapacity: true)
            repeat { cells.append(try nextCell()) } while text.skip(delimiter)
            _ = text.skip(Self.carriageReturn)
            _ = text.skip(Self.lineFeed)
            let startsPlainly =
                !cells[0].isEmpty && (Self.quote + 1..<0x7f).contains(text.bytes[cells[0].lowerBound])
            if startsPlainly || cells.indices.contains(where: { !cell($0).trimmed.isEmpty }) { return true }
        }
        return false
    }

    private mutating func nextCell() throws(Failure) -> Range<Int> {
        let start = text.position
        // A doubled quote reads as the end of one quoted part and the start of the next.
        while text.skip(Self.quote) {
            text.skip { $0 != Self.quote }
            guard text.skip(Self.quote) else { throw text.failure(at: start, "a quote is never closed") }
        }
        let delimiter = delimiter
        text.skip { $0 != delimiter && $0 != Self.lineFeed && $0 != Self.carriageReturn }
        return start..<text.position
    }

    /// The text of a cell in the current row.
    private func cell(_ index: Int) -> String {
        guard !cells[index].isEmpty, text.bytes[cells[index].lowerBound] == Self.quote else {
            return text.text(in: cells[index])
        }
        var rest = text.bytes[cells[index]].dropFirst()
        var bytes: [UInt8] = []
        while let byte = rest.popFirst(), byte != Self.quote || rest.first == Self.quote {
            bytes.append(byte)
            if byte == Self.quote { rest.removeFirst() }
        }
        return String(decoding: bytes + rest, as: UTF8.self)
    }
}
