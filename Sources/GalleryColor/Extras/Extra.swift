/// A field that is measured only on request, from the same decode as the color.
///
/// ```swift
/// let options = MeasureOptions(include: [.thumbHash, .accent])
/// let measurement = pixels.measure(options)
/// print(measurement.thumbHash?.description, measurement.accent?.hex)
/// ```
public enum Extra: String, CaseIterable, Sendable, Codable {
    /// The picture's ``ThumbHash``.
    case thumbHash = "thumbhash"
    /// The picture's ``BlurHash``.
    case blurHash = "blurhash"
    /// A tiny picture as a `data:` URL of under 1 KB.
    case placeholder
    /// The picture's ``AmbientGrid``.
    case ambient
    /// The picture's color at a glance, as a person would name it.
    case accent

    /// Every field that this release can measure.
    public static let all = Set(allCases)

    package var definition: ExtraDefinition {
        switch self {
        case .thumbHash: .thumbHash
        case .blurHash: .blurHash
        case .placeholder: .placeholder
        case .ambient: .ambient
        case .accent: .accent
        }
    }

    /// Whether the field is computed from the sketch, and not from the reduced picture's colors.
    var needsSketch: Bool { if case .sketch = definition.source { true } else { false } }

    /// The record's field. It ignores a malformed value, since a manifest may use this name for its own data.
    package var field: RecordField {
        RecordField(
            rawValue, value: { $0.extras.values[self] },
            read: { record, value in record.extras.values[self] = definition.accepts(value) ? value : nil })
    }
}

/// How an extra field is measured and shown. A new field needs a file in this folder and a case of `Extra`.
package struct ExtraDefinition: Sendable {
    /// What the value is a function of.
    package enum Source: Sendable {
        /// A small version of the whole picture.
        case sketch(@Sendable (Sketch) -> FieldValue)
        /// The colors of the reduced picture that the accent is defined on. There is at least one.
        case colors(@Sendable ([ColorHistogram.Cell]) -> FieldValue)
    }

    /// The type of the value in a style sheet, or of each element if the value is a list.
    package enum Style: Sendable { case color, text, url }

    package let style: Style
    package let source: Source
    /// Whether a value from a manifest is well formed.
    let accepts: @Sendable (FieldValue) -> Bool
}

extension MeasureOptions {
    /// The included fields, in the order of the output.
    package var extras: [Extra] { Extra.allCases.filter(include.contains) }

    package var needsSketch: Bool { include.contains(where: \.needsSketch) }
    package var needsReducedPicture: Bool { !include.allSatisfy(\.needsSketch) }
}
