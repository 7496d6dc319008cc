/// Orders colors so that a background that passes through them all changes little.
///
/// This is the traveling salesman problem for an open path. The first order follows a Z-order curve through
/// Oklab. Stretches are then reversed (2-opt) and short ones moved (Or-opt) for as long as that shortens the
/// path. The result is within a few percent of the shortest.
package struct ColorOrder {
    /// Bounds the pairs of positions tried in a round. In a list longer than its square root, only positions
    /// near each other are tried.
    private static let pairsARound: Int = 2_000_000
    private static let leastReach: Int = 20
    private static let mostRounds: Int = 30
    private static let longestMove: Int = 3
    /// A smaller gain than this is only rounding error.
    private static let leastGain: Double = 1e-9

    private var stops: [(index: Int, lab: SIMD3<Double>)]

    /// The colors' indices in their new order, from the lighter end. The indices of nil colors come last.
    package static func indices(of colors: [SRGBColor?]) -> [Int] {
        let known = colors.indices.compactMap { index in
            colors[index].map { (index: index, lab: Oklab.coordinates(of: $0.components)) }
        }
        let placed = known.map { (key: curveKey(of: $0.lab), stop: $0) }.sorted {
            ($0.key, $0.stop.index) < ($1.key, $1.stop.index)
        }
        var order = ColorOrder(stops: placed.map(\.stop))
        let reach = max(pairsARound / max(known.count, 1), leastReach)
        for _ in 0..<mostRounds {
            let hasTurned = order.turnStretches(reach: reach)
            if !order.moveStretches(reach: reach), !hasTurned { break }
        }
        if let first = order.stops.first, let last = order.stops.last, first.lab.x < last.lab.x {
            order.stops.reverse()
        }
        return order.stops.map(\.index) + colors.indices.filter { colors[$0] == nil }
    }

    /// A color's position on the Z-order curve: the bits of its three coordinates, interleaved.
    private static func curveKey(of lab: SIMD3<Double>) -> Int {
        let bits = 10
        let cell = SIMD3<Int>((lab + SIMD3(0, 0.5, 0.5)) * Double((1 << bits) - 1))
        return (0..<bits).reversed().reduce(0) { key, bit in
            (0..<3).reduce(key) { $0 << 1 | (cell[$1] >> bit) & 1 }
        }
    }

    /// The distance in Oklab between two stops. A step beyond either end of the path costs nothing.
    private func step(_ from: Int, _ to: Int) -> Double {
        guard min(from, to) >= 0, max(from, to) < stops.count else { return 0 }
        return Clustering.squaredDistance(stops[from].lab, stops[to].lab).squareRoot()
    }

    private mutating func turnStretches(reach: Int) -> Bool {
        var hasChanged = false
        for first in stops.indices {
            for last in stops.indices.dropFirst(first + 1).prefix(reach) {
                let gain =
                    step(first - 1, first) + step(last, last + 1) - step(first - 1, last)
                    - step(first, last + 1)
                guard gain > Self.leastGain else { continue }
                stops[first...last].reverse()
                hasChanged = true
            }
        }
        return hasChanged
    }

    private mutating func moveStretches(reach: Int) -> Bool {
        var hasChanged = false
        for length in 1...Self.longestMove {
            for first in stops.indices.dropLast(length - 1) {
                let last = first + length - 1
                let saving = step(first - 1, first) + step(last, last + 1) - step(first - 1, last + 1)
                // The stretch would go right before `place`.
                let places = (first - reach..<last + reach).clamped(to: 0..<stops.count + 1)
                let better = places.first { place in
                    let cost = step(place - 1, first) + step(last, place) - step(place - 1, place)
                    return (place < first || place > last + 1) && saving - cost > Self.leastGain
                }
                guard let place = better else { continue }
                let stretch = Array(stops[first...last])
                let span = min(place, first)..<max(place, last + 1)
                let others = Array(place < first ? stops[place..<first] : stops[(last + 1)..<place])
                stops.replaceSubrange(span, with: place < first ? stretch + others : others + stretch)
                hasChanged = true
            }
        }
        return hasChanged
    }
}
