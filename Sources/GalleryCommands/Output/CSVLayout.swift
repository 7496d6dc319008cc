import GalleryColor

/// Records as RFC 4180 fields. The columns are the same whatever the options.
struct CSVLayout: RecordLayout {
    let isTerminal: Bool

    var opening: String {
        "path,status,format,width,height,hex,red,green,blue,coverage,text,palette,warnings,error,message\n"
    }

    func text(for record: ImageRecord, isFirst: Bool) -> String {
        let levels = record.color?.roundedLevels
        let cells: [String?] = [
            record.path.description, record.status.rawValue, record.format, record.width?.description,
            record.height?.description,
            record.color?.hex, levels?.x.compactText, levels?.y.compactText, levels?.z.compactText,
            record.coverage?.compactText,
            record.color?.text.hex,
            record.palette.map { "\($0.color.hex):\($0.share.compactText)" }.joined(separator: " "),
            record.warnings.joined(separator: "; "), record.error?.code.rawValue, record.error?.message,
        ]
        return cells.map { field($0 ?? "") }.joined(separator: ",") + "\n"
    }

    private func field(_ cell: String) -> String {
        var text = isTerminal ? cell.forTerminal : cell
        // A spreadsheet would run these as formulas. A leading apostrophe is guarded too, so that one can always be removed.
        if let first = text.utf8.first(where: { $0 != 0x20 }), "=+-@\t\r\n'".utf8.contains(first) {
            text = "'" + text
        }
        guard text.utf8.contains(where: ",;\"\t\r\n".utf8.contains) else { return text }
        return "\"" + text.escaped { $0 == "\"" ? "\"\"" : nil } + "\""
    }
}
