/// What to measure in an image.
public struct MeasureOptions: Hashable, Sendable {
    /// How the pixels become one color.
    public var method: ColorMethod

    /// Creates options.
    public init(method: ColorMethod = .mean) {
        self.method = method
    }

    /// Whether three sums of the pixels are all that the result needs.
    package var needsOnlySums: Bool { method == .mean }
}
