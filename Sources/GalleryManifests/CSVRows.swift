import GalleryColor

/// Splits CSV into rows of cells, with commas, semicolons or tabs between them, and any kind of line end.
struct CSVRows {
    private static let delimiters: [UInt8] = Array(",;\t".utf8)
    private static let quote = UInt8(ascii: "\"")

    private let text: UnsafeBufferPointer<UInt8>
    private let delimiter: UInt8
    private var position: Int = 0
    private var rowStart: Int = 0

    /// The text is not copied, so it must outlive this value.
    init(_ text: UnsafeBufferPointer<UInt8>) {
        self.text = text
        // The first delimiter found is the file's: our column names hold none, and Excel's "sep=;" names it.
        delimiter = text.first(where: Self.delimiters.contains) ?? Self.delimiters[0]
        if text.starts(with: "sep=".utf8) { skip { !$0.endsLine } }
    }

    /// The number of the line on which the latest row starts.
    var line: Int { text.line(at: rowStart) }

    /// The next row that is not blank.
    mutating func next() throws(SavedRecords.Failure) -> [String]? {
        while position < text.count {
            rowStart = position
            var cells: [String] = []
            repeat { cells.append(try nextCell()) } while skip(delimiter)
            skip(while: \.endsLine)
            if cells.contains(where: { !$0.trimmed.isEmpty }) { return cells }
        }
        return nil
    }

    private mutating func nextCell() throws(SavedRecords.Failure) -> String {
        var quotedParts: [String] = []
        // A doubled quote reads as the end of one quoted part and the start of the next.
        while skip(Self.quote) {
            quotedParts.append(skip { $0 != Self.quote })
            guard skip(Self.quote) else { throw SavedRecords.Failure("a quote is never closed", line: line) }
        }
        let rest = skip { [delimiter] in $0 != delimiter && !$0.endsLine }
        return quotedParts.isEmpty ? rest : quotedParts.joined(separator: "\"") + rest
    }

    private mutating func skip(_ byte: UInt8) -> Bool {
        guard position < text.count, text[position] == byte else { return false }
        position += 1
        return true
    }

    /// Moves past the bytes that pass a test, and returns them as text.
    @discardableResult
    private mutating func skip(while passes: (UInt8) -> Bool) -> String {
        let start = position
        while position < text.count, passes(text[position]) { position += 1 }
        return String(decoding: UnsafeBufferPointer(rebasing: text[start..<position]), as: UTF8.self)
    }
}
