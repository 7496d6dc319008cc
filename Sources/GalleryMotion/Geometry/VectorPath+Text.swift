import GalleryColor

extension VectorPath {
    /// The drawing API that Swift source is written for.
    public enum SourceStyle: String, CaseIterable, Sendable {
        /// UIKit's `UIBezierPath`.
        case uikit
        /// SwiftUI's `Path`.
        case swiftui
    }

    /// The path as SVG data. Without `decimals`, it reads back as exactly this path.
    public func svgData(decimals: Int? = nil) -> String {
        func text(_ command: String, _ points: VectorPoint...) -> String {
            command
                + points.map { "\(Self.text($0.x, decimals)) \(Self.text($0.y, decimals))" }.joined(
                    separator: " ")
        }
        return startingWithMove.map { element in
            switch element {
            case .move(let end): text("M", end)
            case .line(let end): text("L", end)
            case .quadratic(let end, let control): text("Q", control, end)
            case .cubic(let end, let first, let second): text("C", first, second, end)
            case .close: "Z"
            }
        }.joined()
    }

    /// Swift statements that build the path in a variable called `path`.
    public func swiftSource(for style: SourceStyle, decimals: Int? = 3) -> String {
        func text(_ point: VectorPoint) -> String {
            "CGPoint(x: \(Self.text(point.x, decimals)), y: \(Self.text(point.y, decimals)))"
        }
        let (declaration, label, close) =
            style == .uikit
            ? ("let path = UIBezierPath()", "controlPoint", "close")
            : ("var path = Path()", "control", "closeSubpath")
        let statements: [String] = startingWithMove.map { element in
            switch element {
            case .move(let end): "path.move(to: \(text(end)))"
            case .line(let end): "path.addLine(to: \(text(end)))"
            case .quadratic(let end, let control):
                "path.addQuadCurve(to: \(text(end)), \(label): \(text(control)))"
            case .cubic(let end, let first, let second):
                "path.addCurve(to: \(text(end)), \(label)1: \(text(first)), \(label)2: \(text(second)))"
            case .close: "path.\(close)()"
            }
        }
        return ([declaration] + statements).joined(separator: "\n") + "\n"
    }

    private var startingWithMove: [Element] {
        if case .move = elements.first { return elements }
        return elements.isEmpty ? [] : [.move(to: .zero)] + elements
    }

    private static func text(_ number: Double, _ decimals: Int?) -> String {
        guard number.isFinite else { return "0" }
        return (decimals.map { number.rounded(places: min(max($0, 0), 15)) } ?? number).compactText
    }
}
