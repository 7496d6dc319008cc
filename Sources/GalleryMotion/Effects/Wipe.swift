import GalleryColor

/// A way for a new color to cover the old one.
public enum Wipe: Hashable, Sendable {
    /// A straight edge that advances at an angle in degrees: 0 runs left to right, and 90 top to bottom.
    /// An angle that is not finite counts as 0.
    case angle(Double)
    /// A circle that grows from the center until it reaches the corners.
    case circle

    /// From the left edge.
    public static let leftToRight = Wipe.angle(0)
    /// From the top edge.
    public static let topToBottom = Wipe.angle(90)
    /// From the right edge.
    public static let rightToLeft = Wipe.angle(180)
    /// From the bottom edge.
    public static let bottomToTop = Wipe.angle(270)

    /// The part of `frame` that is covered at `progress`, which is clamped to 0...1. It never leaves the frame.
    public func coveredArea(at progress: Double, in frame: VectorRect) -> VectorPath {
        guard progress > 0, frame.width > 0, frame.height > 0 else { return VectorPath() }
        guard progress < 1 else { return VectorPath(frame) }
        return switch self {
        case .angle(let degrees):
            Self.halfPlane(toward: Self.direction(degrees: degrees), progress: progress, in: frame)
        case .circle: Self.disk(radius: Self.circleRadius(at: progress, in: frame), in: frame)
        }
    }

    /// The radius of the circle wipe, before it is clipped to the frame.
    public static func circleRadius(at progress: Double, in frame: VectorRect) -> Double {
        progress.clamped(to: 0...1) * Math.length(x: frame.width, y: frame.height) / 2
    }

    /// Quarter turns are taken out first, so that they come out exact.
    private static func direction(degrees: Double) -> VectorPoint {
        let turned = degrees.isFinite ? degrees.remainder(dividingBy: 360) : 0
        let rest = turned.remainder(dividingBy: 90)
        let quarters = (Int(((turned - rest) / 90).rounded()) + 4) % 4
        return (0..<quarters).reduce(.direction(rest * .pi / 180)) { point, _ in
            VectorPoint(x: -point.y, y: point.x)
        }
    }

    private static func halfPlane(toward direction: VectorPoint, progress: Double, in frame: VectorRect)
        -> VectorPath
    {
        let corners = frame.corners
        let depths = corners.map { ($0.x - frame.x) * direction.x + ($0.y - frame.y) * direction.y }
        let edge = (depths.min() ?? 0).mixed(with: depths.max() ?? 0, by: progress)
        var outline: [VectorPoint] = []
        for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if depths[this] <= edge { outline.append(corners[this]) }
            if (depths[this] <= edge) != (depths[next] <= edge) {
                outline.append(
                    corners[this].mixed(
                        with: corners[next], by: (edge - depths[this]) / (depths[next] - depths[this])))
            }
        }
        return VectorPath(polygon: outline)
    }

    /// One arc toward each corner, joined by the parts of the frame's sides that the circle has passed.
    private static func disk(radius: Double, in frame: VectorRect) -> VectorPath {
        func overhang(_ half: Double) -> Double {
            Math.angle(x: half, y: max(radius * radius - half * half, 0).squareRoot())
        }
        let sideways = overhang(frame.width / 2)
        let upward = overhang(frame.height / 2)
        let circle = Ellipse.circle(center: frame.center, radius: radius)
        let sweep = max(.pi / 2 - sideways - upward, 0)
        return VectorPath(
            elements: (0..<4).flatMap { quarter -> [VectorPath.Element] in
                let start = Double(quarter) * .pi / 2 + (quarter.isMultiple(of: 2) ? sideways : upward)
                return [
                    quarter == 0 ? .move(to: circle.point(at: start)) : .line(to: circle.point(at: start))
                ] + circle.arc(from: start, by: sweep)
            } + [.close])
    }
}
