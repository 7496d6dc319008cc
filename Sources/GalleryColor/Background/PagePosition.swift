/// A gallery's scroll position: between two pages, or at rest on one.
public struct PagePosition: Hashable, Sendable {
    static let start = PagePosition(page: 0, next: 0, fraction: 0)

    /// The page being left, counted from 0.
    public let page: Int
    /// The page that follows. After the last page, it is 0 in a loop and the last page otherwise.
    public let next: Int
    /// How far the gallery has moved from ``page`` to ``next``, from 0 to 1.
    public let fraction: Double

    /// The nearest page, for a title or a counter. Halfway counts as the next one.
    public var current: Int { fraction < 0.5 ? page : next }

    /// Creates a position. The fraction is clamped to 0...1, and NaN counts as 0.
    @inlinable
    public init(page: Int, next: Int, fraction: Double) {
        self.page = page
        self.next = next
        self.fraction = fraction.clamped(to: 0...1)
    }
}
