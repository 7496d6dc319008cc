import GalleryColor
import GalleryOptions
import GalleryRecords

/// What `analyze` can write.
enum RecordFormat: String, CaseIterable {
    case table, json, jsonl, csv, css

    /// The format that a file's name calls for.
    init(for path: ImagePath) throws(UsageError) {
        let name = path.fileExtension ?? ""
        guard let format = RecordFormat(rawValue: name) ?? ["txt": .table, "ndjson": .jsonl][name] else {
            throw UsageError("cannot tell the format of '\(path)' from its extension; add --format")
        }
        self = format
    }

    /// Whether the format can be read back as a manifest.
    var isManifest: Bool { self != .table && self != .css }

    func layout(options: MeasureOptions, addedFields: [RecordField], isTerminal: Bool, showsSwatches: Bool)
        -> any RecordLayout
    {
        switch self {
        case .table: TableLayout(showsSwatches: isTerminal && showsSwatches)
        case .json: ManifestLayout(method: options.method)
        case .jsonl: JSONLinesLayout()
        case .csv:
            CSVLayout(
                fields: RecordField.standard + options.extras.map(\.field)
                    + addedFields, isTerminal: isTerminal)
        case .css: CSSLayout()
        }
    }
}
