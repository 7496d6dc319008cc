import GalleryColor

/// Custom properties named after each image's whole path. The path is escaped rather than simplified, so two
/// files never share a name, and a name never depends on what else is in the batch.
package struct CSSLayout: RecordLayout {
    package init() {}

    package var opening: String { ":root {\n" }
    package var closing: String { "}\n" }

    package func text(for record: ImageRecord, isFirst: Bool) -> String {
        guard let color = record.color else { return "" }
        // The underscore keeps the bytes of a path that is not UTF-8 apart from every path that is.
        let name =
            record.path.hexUnlessText.map { "_" + $0 } ?? "-"
            + record.path.description.escaped(by: Self.escape)
        let palette = record.palette.enumerated().map { ("palette\($0.offset + 1)", $0.element.color) }
        return ([("color", color), ("text", color.text)] + palette).map { "  --\($0)\(name): \($1.hex);\n" }
            .joined()
    }

    private static func escape(_ scalar: Unicode.Scalar) -> String? {
        switch scalar {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_": nil
        case ".", "/": "\\\(scalar)"
        default: "\\" + Hex.text([16, 8, 0].map { UInt8(truncatingIfNeeded: scalar.value >> $0) })
        }
    }
}
