import GalleryColor

/// Records for people to read. The path comes last, so that no column's width depends on a later row.
struct TableLayout: RecordLayout {
    let showsSwatches: Bool

    var opening: String { row(swatch: nil, "COLOR", "STATUS", "FORMAT", "SIZE", "PATH") }

    func text(for record: ImageRecord, isFirst: Bool) -> String {
        let size = record.width.flatMap { width in record.height.map { "\(width)x\($0)" } }
        return row(
            swatch: record.color, record.color?.hex ?? "-", record.status.rawValue, record.format ?? "-",
            size ?? "-",
            record.path.forTerminal)
    }

    private func row(swatch: SRGBColor?, _ cells: String...) -> String {
        let start = showsSwatches ? (swatch?.swatch(" Aa ") ?? "    ") + " " : ""
        return start + zip(cells, [8, 8, 7, 11, 0]).map { $0.padded(to: $1) }.joined(separator: " ") + "\n"
    }
}
