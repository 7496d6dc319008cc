import GalleryColor

/// A point, or an offset between points. The y axis points down.
public struct VectorPoint: AnimatableVector, Hashable {
    /// The distance to the right.
    public var x: Double
    /// The distance down.
    public var y: Double

    /// Creates a point.
    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    /// The origin.
    public static let zero = VectorPoint(x: 0, y: 0)

    /// Adds two offsets.
    public static func + (left: Self, right: Self) -> Self { Self(x: left.x + right.x, y: left.y + right.y) }

    /// The offset from `right` to `left`.
    public static func - (left: Self, right: Self) -> Self { Self(x: left.x - right.x, y: left.y - right.y) }

    /// Multiplies both coordinates.
    public func scaled(by factor: Double) -> Self { Self(x: x * factor, y: y * factor) }

    var length: Double { (x * x + y * y).squareRoot() }

    /// The point at `radians` on the unit circle.
    static func direction(_ radians: Double) -> Self { Self(x: Math.cosine(radians), y: Math.sine(radians)) }
}
