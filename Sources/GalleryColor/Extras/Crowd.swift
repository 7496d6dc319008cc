/// A set of weighted colors, which finds the color around which the weight is densest.
struct Crowd {
    private typealias Lanes = SIMD4<Float>

    /// The properties of a color. Each has a row in `values`, so that one vector holds it for several colors.
    private enum Row: Int, CaseIterable {
        case lightness, a, b, weight, share
    }

    /// Colors within this distance in Oklab count as shades of one color.
    private static let shadeDistance: Float = 0.07
    /// Only this many of the heaviest colors, and the commonest one, can win.
    private static let mostCandidates: Int = 48

    private let count: Int
    /// The length of a row of `values`, padded to whole vectors. The padding has zero weight.
    private let length: Int
    private let values: [Float]

    /// `count` must be at least 1. A member's share is the fraction of the picture that has its color.
    @inline(__always)
    init(count: Int, member: (Int) -> (lab: SIMD3<Double>, weight: Double, share: Double)) {
        let length = (count / Lanes.scalarCount + 1) * Lanes.scalarCount
        var values = [Float](repeating: 0, count: Row.allCases.count * length)
        for index in 0..<count {
            let (lab, weight, share) = member(index)
            values[Row.lightness.rawValue * length + index] = Float(lab.x)
            values[Row.a.rawValue * length + index] = Float(lab.y)
            values[Row.b.rawValue * length + index] = Float(lab.z)
            values[Row.weight.rawValue * length + index] = Float(weight)
            values[Row.share.rawValue * length + index] = Float(share)
        }
        self.count = count
        self.length = length
        self.values = values
    }

    /// The index of the member whose shades weigh the most, preferring those whose shades cover `leastShare`.
    func thickest(leastShare: Double) -> Int {
        let commonest = (0..<count).max { self[.share, $0] < self[.share, $1] } ?? 0
        let scores = (heaviest + [commonest]).map { candidate in
            (
                index: candidate,
                score: sum(of: .weight, around: candidate) { weights, nearness in weights * nearness }
            )
        }
        let ranked = scores.sorted { $0.score > $1.score }.map(\.index)
        return ranked.first { Double(sum(of: .share, around: $0) { shares, _ in shares }) >= leastShare }
            ?? ranked[0]
    }

    private subscript(row: Row, index: Int) -> Float { values[row.rawValue &* length &+ index] }

    /// Sums `term` over the shades of `center`. It gets each one's value in `row`, and a nearness in 0...1.
    @inline(__always)
    private func sum(of row: Row, around center: Int, term: (Lanes, Lanes) -> Lanes) -> Float {
        let lab = SIMD3(self[.lightness, center], self[.a, center], self[.b, center])
        return values.withUnsafeBytes { bytes in
            var total = Lanes.zero
            var place = bytes.baseAddress!
            for _ in 0..<length / Lanes.scalarCount {
                func load(_ row: Row) -> Lanes {
                    place.loadUnaligned(fromByteOffset: row.rawValue &* length &* 4, as: Lanes.self)
                }
                let lightness = load(.lightness) - lab.x
                let a = load(.a) - lab.y
                let b = load(.b) - lab.z
                let squaredDistance = lightness * lightness + a * a + b * b
                let nearness = 1 - squaredDistance * (1 / (Self.shadeDistance * Self.shadeDistance))
                total += term(load(row), nearness).replacing(with: 0, where: nearness .<= 0)
                place += MemoryLayout<Lanes>.size
            }
            return total.sum()
        }
    }

    /// The indices of the largest weights, in descending order of weight. Ties keep their order.
    private var heaviest: [Int] {
        Array(unsafeUninitializedCapacity: Self.mostCandidates + 1) { found, filled in
            for index in 0..<count {
                let weight = self[.weight, index]
                var place = filled
                while place > 0, self[.weight, found[place &- 1]] < weight {
                    found[place] = found[place &- 1]
                    place &-= 1
                }
                found[place] = index
                filled = min(filled &+ 1, Self.mostCandidates)
            }
        }
    }
}
