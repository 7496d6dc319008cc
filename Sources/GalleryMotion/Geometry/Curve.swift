/// A cubic Bézier curve. Lines and quadratic curves are exact cases of it.
struct Curve {
    /// Five-point Gauss-Legendre quadrature on -1...1.
    private static let quadrature: [(node: Double, weight: Double)] = [
        (0, 0.568_888_888_888_889), (-0.538_469_310_105_683, 0.478_628_670_499_366),
        (0.538_469_310_105_683, 0.478_628_670_499_366),
        (-0.906_179_845_938_664, 0.236_926_885_056_189), (0.906_179_845_938_664, 0.236_926_885_056_189),
    ]

    let start: VectorPoint
    let control1: VectorPoint
    let control2: VectorPoint
    let end: VectorPoint
    var isLine: Bool = false

    var length: Double { isLine ? (end - start).length : length(upTo: 1) }

    func point(at t: Double) -> VectorPoint { t >= 1 ? end : blossom(t, t, t) }

    func part(from first: Double, to last: Double) -> Curve {
        Curve(
            start: point(at: first), control1: blossom(first, first, last),
            control2: blossom(first, last, last), end: point(at: last), isLine: isLine)
    }

    /// The ends, and the points where the curve turns back along either axis.
    var extremes: [VectorPoint] { [start, end] + turns.map(point(at:)) }

    /// Each halves the interval, so these reach 1.5e-11, well within the accuracy of the length itself.
    private static let bisections: Int = 36

    func parameter(atLength distance: Double) -> Double {
        let total = length
        guard distance > 0, distance < total else { return distance > 0 ? 1 : 0 }
        guard !isLine else { return distance / total }
        var low = 0.0
        var high = 1.0
        for _ in 0..<Self.bisections {
            let middle = (low + high) / 2
            if length(upTo: middle) < distance { low = middle } else { high = middle }
        }
        return (low + high) / 2
    }

    /// De Casteljau's construction, with its own parameter at each level.
    private func blossom(_ first: Double, _ second: Double, _ third: Double) -> VectorPoint {
        let a = start.mixed(with: control1, by: first)
        let b = control1.mixed(with: control2, by: first)
        let c = control2.mixed(with: end, by: first)
        return a.mixed(with: b, by: second).mixed(with: b.mixed(with: c, by: second), by: third)
    }

    /// The parameters at which either coordinate's derivative is zero.
    private var turns: [Double] {
        guard !isLine else { return [] }
        let first = control1 - start
        let second = control2 - control1
        let third = end - control2
        let a = first - second.scaled(by: 2) + third
        let b = (second - first).scaled(by: 2)
        func roots(_ a: Double, _ b: Double, _ c: Double) -> [Double] {
            // This form keeps its precision as `a` goes to zero. Roots that do not exist come out as NaN or infinity.
            let q = -(b + (b < 0 ? -1 : 1) * (b * b - 4 * a * c).squareRoot()) / 2
            return [q / a, c / q]
        }
        return (roots(a.x, b.x, first.x) + roots(a.y, b.y, first.y)).filter { $0 > 0 && $0 < 1 }.sorted()
    }

    private func length(upTo limit: Double) -> Double {
        let tolerance =
            1e-10 * ((control1 - start).length + (control2 - control1).length + (end - control2).length)
        func refined(_ from: Double, _ to: Double, whole: Double, depth: Int) -> Double {
            let middle = (from + to) / 2
            let left = integral(from, middle)
            let right = integral(middle, to)
            guard depth > 0, abs(left + right - whole) > tolerance else { return left + right }
            return refined(from, middle, whole: left, depth: depth - 1)
                + refined(middle, to, whole: right, depth: depth - 1)
        }
        // The speed has a kink only where the curve stops, and it can stop only at a turn.
        let cuts = [0] + turns.filter { $0 < limit } + [limit]
        return zip(cuts, cuts.dropFirst()).reduce(0) {
            $0 + refined($1.0, $1.1, whole: integral($1.0, $1.1), depth: 10)
        }
    }

    private func integral(_ from: Double, _ to: Double) -> Double {
        let first = control1 - start
        let second = control2 - control1
        let third = end - control2
        let sum = Self.quadrature.reduce(0.0) { sum, sample in
            let t = (from + to + (to - from) * sample.node) / 2
            return sum + sample.weight
                * first.mixed(with: second, by: t).mixed(with: second.mixed(with: third, by: t), by: t).length
        }
        return 3 * sum * (to - from) / 2
    }
}

extension Curve {
    init(line start: VectorPoint, _ end: VectorPoint) {
        self.init(
            start: start, control1: start.mixed(with: end, by: 1 / 3),
            control2: start.mixed(with: end, by: 2 / 3), end: end, isLine: true)
    }

    init(quadratic start: VectorPoint, _ control: VectorPoint, _ end: VectorPoint) {
        self.init(
            start: start, control1: start.mixed(with: control, by: 2 / 3),
            control2: end.mixed(with: control, by: 2 / 3), end: end)
    }
}
