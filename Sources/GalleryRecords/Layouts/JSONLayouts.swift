import GalleryColor

/// The manifest: its version and method, and then one record a line.
package struct ManifestLayout: RecordLayout {
    private let method: ColorMethod

    package init(method: ColorMethod) { self.method = method }

    package var opening: String {
        "{\"version\": \(GalleryManifest.version), \"method\": \"\(method.rawValue)\", \"images\": ["
    }

    package func text(for record: ImageRecord, isFirst: Bool) -> String {
        (isFirst ? "\n  " : ",\n  ") + record.fields.json
    }

    package var closing: String { "\n]}\n" }
}

/// JSON Lines: one record a line, with no header.
package struct JSONLinesLayout: RecordLayout {
    package init() {}

    package func text(for record: ImageRecord, isFirst: Bool) -> String { record.fields.json + "\n" }
}
