import GalleryMotion
import Testing

extension VectorPath {
    /// The path as polygons, with each curve cut into short lines by the Bernstein formula.
    var polygons: [[VectorPoint]] {
        var polygons: [[VectorPoint]] = []
        for element in elements {
            let pen = polygons.last?.last ?? .zero
            func curve(_ points: [VectorPoint], _ weights: (Double, Double) -> [Double]) -> [VectorPoint] {
                (1...64).map { step in
                    zip(points, weights(1 - Double(step) / 64, Double(step) / 64)).reduce(.zero) {
                        $0 + $1.0.scaled(by: $1.1)
                    }
                }
            }
            switch element {
            case .move(let end): polygons.append([end])
            case .line(let end): polygons[polygons.count - 1].append(end)
            case .quadratic(let end, let control):
                polygons[polygons.count - 1] += curve([pen, control, end]) { s, t in
                    [s * s, 2 * s * t, t * t]
                }
            case .cubic(let end, let first, let second):
                polygons[polygons.count - 1] += curve([pen, first, second, end]) { (s: Double, t: Double) in
                    let middle: Double = 3 * s * t
                    return [s * s * s, middle * s, middle * t, t * t * t]
                }
            case .close: polygons[polygons.count - 1].append(polygons[polygons.count - 1][0])
            }
        }
        return polygons
    }

    var edges: [(VectorPoint, VectorPoint)] { polygons.flatMap { zip($0, $0.dropFirst()) } }

    var area: Double { edges.reduce(0) { $0 + ($1.0.x * $1.1.y - $1.1.x * $1.0.y) / 2 } }

    func contains(_ point: VectorPoint) -> Bool {
        edges.count { from, to in
            guard (from.y > point.y) != (to.y > point.y) else { return false }
            return point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        } % 2 == 1
    }
}

func expectNear(
    _ values: [Double], _ expected: [Double], within tolerance: Double = 0.006, _ note: String = "",
    sourceLocation: SourceLocation = #_sourceLocation
) {
    #expect(
        values.count == expected.count,
        "\(values) is not \(expected) \(note)",
        sourceLocation: sourceLocation)
    #expect(
        zip(values, expected).allSatisfy { abs($0 - $1) <= tolerance },
        "\(values) is not \(expected) \(note)",
        sourceLocation: sourceLocation)
}

extension VectorRect {
    var numbers: [Double] { [x, y, width, height] }
}

extension VectorPoint {
    var numbers: [Double] { [x, y] }
}
