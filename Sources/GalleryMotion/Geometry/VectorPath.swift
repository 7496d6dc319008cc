import GalleryColor

/// An outline made of lines and Bézier curves, in absolute coordinates.
///
/// ```swift
/// print(try VectorPath(svg: "M0 0h3v4z").length)  // 12.0
/// ```
public struct VectorPath: Hashable, Sendable {
    /// One drawing instruction. Each has a twin in every common drawing API.
    public enum Element: Hashable, Sendable {
        /// Starts a subpath.
        case move(to: VectorPoint)
        /// A straight line.
        case line(to: VectorPoint)
        /// A quadratic Bézier curve.
        case quadratic(to: VectorPoint, control: VectorPoint)
        /// A cubic Bézier curve.
        case cubic(to: VectorPoint, control1: VectorPoint, control2: VectorPoint)
        /// A line back to the start of the subpath.
        case close
    }

    /// The instructions, in order. Arcs have become cubic curves, within five millionths of their radius.
    public var elements: [Element]

    /// Creates a path. Drawing before the first move starts at the origin.
    public init(elements: [Element] = []) { self.elements = elements }

    /// Reads SVG path data, in time proportional to its size. Empty data gives an empty path.
    public init(svg data: String) throws(PathDataError) {
        var parser = PathParser(data)
        elements = try parser.parse()
    }

    /// A rectangle's outline, clockwise from its top left corner.
    public init(_ rectangle: VectorRect) { self.init(polygon: rectangle.corners) }

    init(polygon points: [VectorPoint]) {
        elements =
            points.first.map { [.move(to: $0)] + points.dropFirst().map { .line(to: $0) } + [.close] } ?? []
    }

    /// The smallest rectangle around everything that the path draws, or nil if it draws nothing.
    public var bounds: VectorRect? {
        let points = curves.flatMap(\.curve.extremes)
        guard let left = points.map(\.x).min(), let right = points.map(\.x).max(),
            let top = points.map(\.y).min(),
            let bottom = points.map(\.y).max()
        else { return nil }
        return VectorRect(x: left, y: top, width: right - left, height: bottom - top)
    }

    /// The path scaled evenly and centered, so that it just fits `frame`.
    public func fitted(to frame: VectorRect) -> VectorPath {
        bounds.map { moved(from: $0, to: frame) } ?? self
    }

    /// The path with every point, control points too, passed through `transform`.
    public func mapped(_ transform: (VectorPoint) -> VectorPoint) -> VectorPath {
        VectorPath(
            elements: elements.map { element in
                switch element {
                case .move(let end): .move(to: transform(end))
                case .line(let end): .line(to: transform(end))
                case .quadratic(let end, let control):
                    .quadratic(to: transform(end), control: transform(control))
                case .cubic(let end, let first, let second):
                    .cubic(to: transform(end), control1: transform(first), control2: transform(second))
                case .close: .close
                }
            })
    }

    func moved(from bounds: VectorRect, to frame: VectorRect) -> VectorPath {
        let scale = [frame.width / bounds.width, frame.height / bounds.height].filter(\.isFinite).min() ?? 1
        return mapped { frame.center + ($0 - bounds.center).scaled(by: scale) }
    }

    /// The path cut before each move.
    package var subpaths: [VectorPath] {
        elements.reduce(into: []) { subpaths, element in
            if case .move = element {
                subpaths.append(VectorPath())
            } else if subpaths.isEmpty {
                subpaths.append(VectorPath())
            }
            subpaths[subpaths.count - 1].elements.append(element)
        }
    }

    /// Every element that draws, with its index.
    var curves: [(index: Int, curve: Curve)] {
        var pen = VectorPoint.zero
        var home = VectorPoint.zero
        return elements.enumerated().compactMap { index, element in
            let curve: Curve
            switch element {
            case .move(let end):
                pen = end
                home = end
                return nil
            case .line(let end): curve = Curve(line: pen, end)
            case .quadratic(let end, let control): curve = Curve(quadratic: pen, control, end)
            case .cubic(let end, let first, let second):
                curve = Curve(start: pen, control1: first, control2: second, end: end)
            case .close: curve = Curve(line: pen, home)
            }
            pen = curve.end
            return (index, curve)
        }
    }
}
