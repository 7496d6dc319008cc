import GalleryColor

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
