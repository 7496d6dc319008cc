/// A field that is measured only on request, from the same decode as the color.
///
/// ```swift
/// let options = MeasureOptions(include: [.thumbHash, .accent])
/// let measurement = pixels.measure(options)
/// print(measurement.thumbHash?.description, measurement.accent?.hex)
/// ```
public struct Extra: RawRepresentable, Hashable, Sendable, Codable {
    /// The field's name in a manifest.
    public let rawValue: String

    /// Creates a field from its name. A name that this release does not know measures nothing.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Every field that this release can measure.
    public static let all = Set(ExtraDefinition.all.map(\.extra))
}

/// How an extra field is measured and shown. A new one takes a file like those beside this one, and a line in `all`.
package struct ExtraDefinition: Sendable {
    /// In the order of the output.
    package static let all: [ExtraDefinition] = [
        .thumbHash,
        .blurHash,
        .placeholder,
        .ambient,
        .accent,
    ]

    /// What the value is a function of.
    package enum Source: Sendable {
        /// The whole picture, small.
        case sketch(@Sendable (Sketch) -> FieldValue)
        /// The colors of the selected pixels, of which there is at least one.
        case colors(@Sendable ([ColorHistogram.Cell]) -> FieldValue)
    }

    /// What kind of value it is in a style sheet. Each element of a list is one.
    package enum Style: Sendable { case color, text, url }

    package let extra: Extra
    package let style: Style
    package let source: Source
    /// Whether a value from a manifest is well formed.
    let accepts: @Sendable (FieldValue) -> Bool

    /// A malformed value is passed over, since a manifest may have had a field of its own by this name.
    package var field: RecordField {
        RecordField(
            extra.rawValue, value: { $0.extras.values[extra] },
            read: { record, value in record.extras.values[extra] = accepts(value) ? value : nil })
    }
}

extension MeasureOptions {
    /// The definitions of the included fields, in the order of the output.
    package var extraDefinitions: [ExtraDefinition] {
        ExtraDefinition.all.filter { include.contains($0.extra) }
    }

    package var needsSketch: Bool {
        extraDefinitions.contains { if case .sketch = $0.source { true } else { false } }
    }
    package var needsColors: Bool {
        extraDefinitions.contains { if case .colors = $0.source { true } else { false } }
    }
}
