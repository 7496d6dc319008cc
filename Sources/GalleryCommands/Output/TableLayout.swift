import GalleryColor
import GalleryRecords

/// Records for people to read. The path comes last, so that no column's width depends on a later row.
struct TableLayout: RecordLayout {
    let showsSwatches: Bool

    var opening: String { row(swatch: nil, "COLOR", "STATUS", "FORMAT", "SIZE", "PATH") }

    func text(for record: ImageRecord, isFirst: Bool) -> String {
        let size = record.width.flatMap { width in record.height.map { "\(width)x\($0)" } }
        let palette = record.palette.map { entry in
            row(
                swatch: entry.color, " " + entry.color.hex,
                "\((entry.share * 100).rounded(places: 1).compactText)%")
        }
        let thumbnails = record.thumbnails.map {
            row(
                swatch: nil, " thumb", "", $0.format.rawValue, "\($0.width)x\($0.height)",
                $0.path?.forTerminal ?? "")
        }
        return row(
            swatch: record.color, record.color?.hex ?? "-", record.status.rawValue, record.format ?? "-",
            size ?? "-",
            record.path.forTerminal) + palette.joined() + extras(of: record).joined() + thumbnails.joined()
    }

    private func extras(of record: ImageRecord) -> [String] {
        (Extra.allCases.map(\.field) + RecordField.tonedColors + RecordField.authored
            + RecordField.metadata).compactMap { field in
                guard let value = field.value(record) else { return nil }
                let label = (" " + field.name).padded(to: 14)
                return row(swatch: try? value.asColor(), label + value.plainText().forTerminal)
            }
    }

    private func row(swatch: SRGBColor?, _ cells: String...) -> String {
        let start = showsSwatches ? (swatch?.swatch(" Aa ") ?? "    ") + " " : ""
        let padded = zip(cells.dropLast(), [9, 9, 8, 12]).map { ($0 + " ").padded(to: $1) }
        return start + (padded + cells.suffix(1)).joined() + "\n"
    }
}
