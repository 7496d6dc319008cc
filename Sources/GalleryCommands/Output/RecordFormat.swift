import GalleryColor

/// Lays out records as text. No layout looks ahead or back, so records stream out in constant memory.
protocol RecordLayout {
    var opening: String { get }
    func text(for record: ImageRecord, isFirst: Bool) -> String
    var closing: String { get }
}

extension RecordLayout {
    var opening: String { "" }
    var closing: String { "" }
}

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

    func layout(options: MeasureOptions, isTerminal: Bool, showsSwatches: Bool) -> any RecordLayout {
        switch self {
        case .table: TableLayout(showsSwatches: isTerminal && showsSwatches)
        case .json: ManifestLayout(method: options.method)
        case .jsonl: JSONLinesLayout()
        case .csv: CSVLayout(isTerminal: isTerminal)
        case .css: CSSLayout()
        }
    }
}

private struct ManifestLayout: RecordLayout {
    let method: ColorMethod

    var opening: String {
        "{\"version\": \(GalleryManifest.version), \"method\": \"\(method.rawValue)\", \"images\": ["
    }
    func text(for record: ImageRecord, isFirst: Bool) -> String { (isFirst ? "\n  " : ",\n  ") + record.json }
    var closing: String { "\n]}\n" }
}

private struct JSONLinesLayout: RecordLayout {
    func text(for record: ImageRecord, isFirst: Bool) -> String { record.json + "\n" }
}
