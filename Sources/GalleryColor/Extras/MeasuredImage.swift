/// A measurement or a record, either of which has the ``Extra`` fields that were asked for.
///
/// Each field is nil unless it was included and some pixel is visible.
public protocol MeasuredImage {
    /// Where the fields are kept.
    var extras: ExtraValues { get }
}

/// The values of an image's ``Extra`` fields. The properties of ``MeasuredImage`` read them.
public struct ExtraValues: Hashable, Sendable {
    package var values: [Extra: FieldValue] = [:]

    package init() {}

    /// Measures the included fields. If no pixel is visible, `sketch` is nil and `colors` is empty.
    package init(options: MeasureOptions, sketch: Sketch?, colors: [ColorHistogram.Cell]) {
        for extra in options.include {
            switch extra.definition.source {
            case .sketch(let measure): values[extra] = sketch.map(measure)
            case .colors(let measure): values[extra] = colors.isEmpty ? nil : measure(colors)
            }
        }
    }

    func text(_ extra: Extra) -> String? { try? values[extra]?.asText() }
}
