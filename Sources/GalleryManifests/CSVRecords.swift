import GalleryColor
import GalleryRecords

/// Reads records back from the CSV that `analyze` writes, also after a spreadsheet has saved it.
enum CSVRecords {
    typealias Failure = SavedRecords.Failure

    /// A field, and the index in a row of each of its columns.
    private typealias Column = (field: CSVField, places: [Int?])

    /// Adds the rows to `saved`. With `areCaptions`, they hold paths and captions, and no colors.
    static func read(_ text: UnsafeBufferPointer<UInt8>, into saved: SavedRecords, areCaptions: Bool)
        throws(Failure) -> SavedRecords
    {
        var saved = saved
        saved.isCSV = true
        var rows = CSVRows(text)
        guard let titles = try rows.next()?.map(\.trimmed) else { return saved }
        let names = titles.map { $0.lowercased() }
        if let problem = problem(withHeader: names, areCaptions: areCaptions) {
            throw Failure(problem, line: rows.line)
        }

        // Of two columns with one name, the first counts.
        let columns: [Column] = CSVField.all.filter { saved.wanted?.contains($0.field.name) ?? true }
            .map { field in (field, field.columns.map { names.firstIndex(of: $0.lowercased()) }) }
            .filter { $0.places.contains { $0 != nil } }
        let taken = Set(columns.flatMap(\.places))
        let others = saved.wanted == nil ? names.indices.filter { !taken.contains($0) } : []
        let hex = names.firstIndex(of: "hex")

        while let cells = try rows.next() {
            // Without this check, a truncated row could end in what looks like a shorter hex color.
            guard cells.count == names.count else {
                throw Failure(
                    "the row has \(cells.count) cells, but the header has \(names.count)", line: rows.line)
            }
            var members = areCaptions ? [FieldValue.Member("status", .text("empty"))] : []
            let hasHex = hex.map { !cells[$0].isEmpty } ?? false
            members += columns.compactMap { member(of: $0, in: cells, hasHex: hasHex) }
            for place in others where !cells[place].isEmpty || names[place] == "caption" {
                members.append(FieldValue.Member(titles[place], .text(CSVLayout.unguarded(cells[place]))))
            }
            do { try saved.add(.object(members), named: "") } catch {
                throw Failure(error.reason, line: rows.line)
            }
        }
        return saved
    }

    private static func problem(withHeader names: [String], areCaptions: Bool) -> String? {
        guard !areCaptions else {
            return names.contains("path") ? nil : "its first row names no 'path' column"
        }
        let hasColors = names.contains(where: ["hex", "status", "thumbhash", "blurhash"].contains)
        return hasColors
            ? nil
            : "not a gallerybg manifest: it is neither JSON, nor CSV whose first row names a 'hex' column"
    }

    /// A field's value in one row. Nil if the row does not give the field.
    private static func member(of column: Column, in cells: [String], hasHex: Bool) -> FieldValue.Member? {
        let name = column.field.field.name
        let texts = column.places.map { $0.map { CSVLayout.unguarded(cells[$0]) } ?? "" }
        let filled = texts.count { !$0.trimmed.isEmpty }
        let isGiven =
            switch name {
            // An empty title says that there is to be no caption.
            case "title": true
            // Red, green and blue only refine `hex`, so if one of them is missing, `hex` is used.
            case "rgb" where hasHex: filled == texts.count
            default: filled > 0
            }
        return isGiven ? FieldValue.Member(name, column.field.value(of: texts)) : nil
    }
}
