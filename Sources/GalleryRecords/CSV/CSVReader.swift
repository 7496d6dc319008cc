import GalleryColor

/// Reads records back from the CSV that `analyze` writes, also after a spreadsheet has saved it.
struct CSVReader {
    typealias Failure = ManifestReader.Failure

    private static let delimiters: [UInt8] = Array(",;\t".utf8)
    private static let quote = UInt8(ascii: "\"")
    private static let lineFeed = UInt8(ascii: "\n")
    private static let carriageReturn = UInt8(ascii: "\r")

    private let delimiter: UInt8
    private var rest: ArraySlice<UInt8>
    private var line: Int = 1

    static func records(in text: [UInt8]) throws(Failure) -> [ImageRecord] {
        // Our own column names hold no delimiter, and Excel's "sep=;" line names it too.
        var reader = CSVReader(
            delimiter: text.first(where: delimiters.contains) ?? delimiters[0], rest: text[...])
        if text.starts(with: "sep=".utf8) { _ = try reader.nextRow() }
        guard let header = try reader.nextRow() else { return [] }
        let names = header.cells.map { $0.trimmed.lowercased() }
        guard names.contains(where: ["hex", "status", "thumbhash", "blurhash"].contains) else {
            throw Failure(
                line: header.line,
                reason:
                    "not a gallerybg manifest: it is neither JSON, nor CSV whose first row names a 'hex' column"
            )
        }
        var records: [ImageRecord] = []
        while let row = try reader.nextRow() {
            // A row that was cut could otherwise end in a shorter hex color.
            guard row.cells.count == names.count else {
                throw Failure(
                    line: row.line,
                    reason: "the row has \(row.cells.count) cells, but the header has \(names.count)")
            }
            let cells = Dictionary(zip(names, row.cells)) { first, _ in first }
            do {
                records.append(try ImageRecord(fields: fields(in: cells)))
            } catch {
                throw Failure(line: row.line, reason: error.explanation(in: ""))
            }
        }
        return records
    }

    private static func fields(in row: [String: String]) -> FieldValue {
        let members = RecordField.all.compactMap { field -> FieldValue.Member? in
            // The apostrophe was put there to keep a spreadsheet from running the cell.
            let cells = field.columns.map { row[$0.lowercased()] ?? "" }.map {
                $0.hasPrefix("'") ? String($0.dropFirst()) : $0
            }
            guard cells.contains(where: { !$0.isEmpty }) else { return nil }
            return FieldValue.Member(field.name, field.valueOfCells(cells))
        }
        return .object(members)
    }

    /// The next row that is not blank, and the line on which it starts.
    private mutating func nextRow() throws(Failure) -> (line: Int, cells: [String])? {
        while !rest.isEmpty {
            let start = line
            var cells = [try nextCell()]
            while skip(delimiter) { cells.append(try nextCell()) }
            _ = skip(Self.carriageReturn)
            _ = skip(Self.lineFeed)
            line += 1
            if cells.contains(where: { !$0.trimmed.isEmpty }) { return (start, cells) }
        }
        return nil
    }

    private mutating func nextCell() throws(Failure) -> String {
        var bytes: [UInt8] = []
        if skip(Self.quote) {
            while true {
                guard let byte = rest.popFirst() else {
                    throw Failure(line: line, reason: "a quote is never closed")
                }
                if byte == Self.quote, !skip(Self.quote) { break }
                bytes.append(byte)
            }
            line += bytes.count { $0 == Self.lineFeed }
        }
        let plain = rest.prefix { $0 != delimiter && $0 != Self.lineFeed && $0 != Self.carriageReturn }
        rest = rest.dropFirst(plain.count)
        return String(decoding: bytes + plain, as: UTF8.self)
    }

    private mutating func skip(_ byte: UInt8) -> Bool {
        guard rest.first == byte else { return false }
        rest = rest.dropFirst()
        return true
    }
}
