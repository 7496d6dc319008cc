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

/// A rectangle whose sides run along the axes.
public struct VectorRect: Hashable, Sendable {
    /// Sizes and coordinates stay within this, so that no arithmetic on them can overflow.
    public static let largestCoordinate: Double = 1e15

    /// The left edge.
    public let x: Double
    /// The top edge.
    public let y: Double
    /// The width, which is never negative.
    public let width: Double
    /// The height, which is never negative.
    public let height: Double

    /// Creates a rectangle. NaN and negative sizes become 0, and everything is held to ``largestCoordinate``.
    public init(x: Double = 0, y: Double = 0, width: Double, height: Double) {
        let limit = Self.largestCoordinate
        self.x = x.isNaN ? 0 : x.clamped(to: -limit...limit)
        self.y = y.isNaN ? 0 : y.clamped(to: -limit...limit)
        self.width = width.clamped(to: 0...2 * limit)
        self.height = height.clamped(to: 0...2 * limit)
    }

    /// The middle of the rectangle.
    public var center: VectorPoint { VectorPoint(x: x + width / 2, y: y + height / 2) }

    /// The rectangle with each side moved inward.
    public func inset(by margin: Double) -> VectorRect {
        let across = min(margin, width / 2)
        let down = min(margin, height / 2)
        return VectorRect(x: x + across, y: y + down, width: width - 2 * across, height: height - 2 * down)
    }

    /// Clockwise from the top left.
    var corners: [VectorPoint] {
        [(x, y), (x + width, y), (x + width, y + height), (x, y + height)].map {
            VectorPoint(x: $0.0, y: $0.1)
        }
    }
}
