import GalleryColor

/// How progress speeds up and slows down: linear, or a cubic Bézier curve as in CSS.
public struct Easing: Hashable, Sendable {
    private let first: VectorPoint
    private let second: VectorPoint

    /// Constant speed.
    public static let linear = Easing(x1: 0, y1: 0, x2: 1, y2: 1)
    /// A slow start.
    public static let easeIn = Easing(x1: 0.42, y1: 0, x2: 1, y2: 1)
    /// A slow end.
    public static let easeOut = Easing(x1: 0, y1: 0, x2: 0.58, y2: 1)
    /// A slow start and a slow end.
    public static let easeInOut = Easing(x1: 0.42, y1: 0, x2: 0.58, y2: 1)

    /// The curve with these control points. Each x is clamped to 0...1, and each y to ±100.
    public init(x1: Double, y1: Double, x2: Double, y2: Double) {
        first = VectorPoint(x: x1.clamped(to: 0...1), y: y1.clamped(to: -100...100))
        second = VectorPoint(x: x2.clamped(to: 0...1), y: y2.clamped(to: -100...100))
    }

    /// The eased value of `progress`, which is clamped to 0...1. NaN counts as 0.
    public func value(at progress: Double) -> Double {
        let progress = progress.clamped(to: 0...1)
        guard progress > 0, progress < 1, self != .linear else { return progress }
        let curve = Curve(start: .zero, control1: first, control2: second, end: VectorPoint(x: 1, y: 1))
        var low = 0.0
        var high = 1.0
        // Each round halves the interval, and 2⁻⁴⁴ is near the precision of the curve itself.
        let bisections = 44
        for _ in 0..<bisections {
            let middle = (low + high) / 2
            if curve.point(at: middle).x < progress { low = middle } else { high = middle }
        }
        return curve.point(at: (low + high) / 2).y
    }
}
