import GalleryColor

/// Custom properties named after each image's whole path. The path is escaped rather than simplified, so two
/// files never share a name, and a name never depends on what else is in the batch.
package struct CSSLayout: RecordLayout {
    package init() {}

    package var opening: String { ":root {\n" }
    package var closing: String { "}\n" }

    package func text(for record: ImageRecord, isFirst: Bool) -> String {
        // The underscore keeps the bytes of a path that is not UTF-8 apart from every path that is.
        let name =
            record.path.hexUnlessText.map { "_" + $0 } ?? "-"
            + record.path.description.escaped(by: Self.escape)
        return properties(of: record).map { "  --\($0.name)\(name): \($0.value);\n" }.joined()
    }

    private func properties(of record: ImageRecord) -> [(name: String, value: String)] {
        var properties = record.color.map { [("color", $0.hex), ("text", $0.text.hex)] } ?? []
        properties += record.palette.enumerated().map { ("palette\($0.offset + 1)", $0.element.color.hex) }
        for extra in Extra.allCases {
            properties += Self.properties(of: extra.field, in: record, style: extra.definition.style)
        }
        return properties
            + RecordField.tonedColors.flatMap { Self.properties(of: $0, in: record, style: .color) }
    }

    /// A list gives one numbered property for each element.
    private static func properties(
        of field: RecordField, in record: ImageRecord, style: ExtraDefinition.Style
    )
        -> [(name: String, value: String)]
    {
        guard let value = field.value(record) else { return [] }
        guard case .list(let values) = value else { return [(field.name, css(value, style))] }
        return values.enumerated().map { ("\(field.name)\($0.offset + 1)", css($0.element, style)) }
    }

    /// A value in CSS. It needs no escaping, since no hash or data URL has a quote or a backslash.
    private static func css(_ value: FieldValue, _ style: ExtraDefinition.Style) -> String {
        switch style {
        case .color: value.plainText()
        case .text: "\"\(value.plainText())\""
        case .url: "url(\"\(value.plainText())\")"
        }
    }

    private static func escape(_ scalar: Unicode.Scalar) -> String? {
        switch scalar {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_": nil
        case ".", "/": "\\\(scalar)"
        default: "\\" + Hex.text([16, 8, 0].map { UInt8(truncatingIfNeeded: scalar.value >> $0) })
        }
    }
}
