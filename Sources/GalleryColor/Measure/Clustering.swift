/// Groups colors in Oklab, with no randomness: it splits the widest cluster until there are enough, lets
/// k-means settle them, and then joins any that the eye could not tell apart.
package enum Clustering {
    private typealias Lab = SIMD3<Double>

    private typealias Point = ColorHistogram.Cell

    private struct Cluster {
        let points: [Point]
        let center: Lab
        /// The weighted sum of squared distances from the center, along each axis.
        let scatter: Lab

        init(_ points: [Point]) {
            let center =
                points.reduce(Lab.zero) { $0 + $1.lab * $1.weight } / points.reduce(0) { $0 + $1.weight }
            self.points = points
            self.center = center
            scatter =
                points.count == 1
                ? .zero : points.reduce(.zero) { $0 + ($1.lab - center) * ($1.lab - center) * $1.weight }
        }
    }

    /// CSS Color 4's just-noticeable difference.
    private static let noticeableDistance: Double = 0.02
    private static let mostRounds: Int = 32
    /// A second try is kept only if its mean distance is below this share of the first's. Otherwise the
    /// palette stays like the exact one.
    private static let leastGain: Double = 0.93

    /// At most `count` colors, largest share first. Each is the mean of the pixels in its cluster.
    package static func palette(of points: [ColorHistogram.Cell], count: Int) -> [PaletteColor] {
        guard !points.isEmpty else { return [] }
        return colors(of: settled(split(Cluster(points), into: count), points: points))
    }

    /// Tries splitting the worst-fitting cluster and dropping the least useful. Returns the better palette.
    ///
    /// A slight change of the pixels can send k-means to a poorer optimum, so an estimate needs this to keep
    /// up with the exact palette.
    package static func improved(_ palette: [PaletteColor], of points: [ColorHistogram.Cell])
        -> [PaletteColor]
    {
        guard palette.count > 1 else { return palette }
        let centers = palette.map { Oklab.coordinates(of: $0.color.components) }
        var groups = [[Point]](repeating: [], count: centers.count)
        var misfits = [Double](repeating: 0, count: centers.count)
        for point in points {
            let (index, squaredDistance) = nearest(of: centers, to: point.lab)
            groups[index].append(point)
            misfits[index] += point.weight * squaredDistance.squareRoot()
        }
        let worst = misfits.indices.max { misfits[$0] < misfits[$1] } ?? 0
        let worstGroup = groups.remove(at: worst)
        guard !worstGroup.isEmpty else { return palette }
        var start = groups.filter { !$0.isEmpty }.map(Cluster.init) + split(Cluster(worstGroup), into: 2)
        guard start.count > palette.count else { return palette }
        start.remove(at: leastUseful(of: start))
        let second = colors(of: settled(start, points: points))
        let firstDistance = misfits.reduce(0, +) / points.reduce(0) { $0 + $1.weight }
        let isBetter = meanDistance(from: points, to: second) < leastGain * firstDistance
        return isBetter ? second : palette
    }

    /// The cluster whose pixels would lose least by moving to the nearest other one.
    private static func leastUseful(of clusters: [Cluster]) -> Int {
        let losses: [Double] = clusters.indices.map { index in
            let others = clusters.indices.filter { $0 != index }.map { clusters[$0].center }
            let weight = clusters[index].points.reduce(0) { $0 + $1.weight }
            return weight * nearest(of: others, to: clusters[index].center).squaredDistance
        }
        return losses.indices.min { losses[$0] < losses[$1] } ?? 0
    }

    private static func colors(of clusters: [Cluster]) -> [PaletteColor] {
        let total = Double(clusters.lazy.flatMap(\.points).reduce(0) { $0 + $1.sums.w })
        return joined(clusters)
            .map { $0.points.reduce(SIMD4<Int64>.zero) { $0 &+ $1.sums } }
            .sorted { ($0.w, $0.x, $0.y, $0.z) > ($1.w, $1.x, $1.y, $1.z) }
            .map { PaletteColor(color: SRGBColor(weightedSums: $0), share: Double($0.w) / total) }
    }

    static func squaredDistance(_ first: SIMD3<Double>, _ second: SIMD3<Double>) -> Double {
        let difference = first - second
        return difference.x * difference.x + difference.y * difference.y + difference.z * difference.z
    }

    /// Which of the centers is nearest to a color, and its squared distance.
    static func nearest(of centers: [SIMD3<Double>], to lab: SIMD3<Double>) -> (
        index: Int, squaredDistance: Double
    ) {
        var nearest = (index: 0, squaredDistance: Double.infinity)
        for index in centers.indices {
            let distance = squaredDistance(lab, centers[index])
            if distance < nearest.squaredDistance { nearest = (index, distance) }
        }
        return nearest
    }

    private static func split(_ whole: Cluster, into count: Int) -> [Cluster] {
        var clusters = [whole]
        while clusters.count < count,
            let widest = clusters.indices.max(by: { clusters[$0].scatter.sum() < clusters[$1].scatter.sum() })
        {
            let cluster = clusters[widest]
            let axis = (0..<3).first { cluster.scatter[$0] == cluster.scatter.max() } ?? 0
            let halves = [false, true].map { side in
                cluster.points.filter { ($0.lab[axis] > cluster.center[axis]) == side }
            }
            guard halves.allSatisfy({ !$0.isEmpty }) else { break }
            clusters.replaceSubrange(widest...widest, with: halves.map(Cluster.init))
        }
        return clusters
    }

    private static func settled(_ start: [Cluster], points: [Point]) -> [Cluster] {
        var centers = start.map(\.center)
        var memberships = [Int](repeating: 0, count: points.count)
        for _ in 0..<mostRounds {
            // Lightness, a and b times the weight, and the weight.
            var totals = [SIMD4<Double>](repeating: .zero, count: centers.count)
            for (index, point) in points.enumerated() {
                let nearest = nearest(of: centers, to: point.lab).index
                memberships[index] = nearest
                totals[nearest] += SIMD4(point.lab * point.weight, point.weight)
            }
            let moved = totals.filter { $0.w > 0 }.map { Lab($0.x, $0.y, $0.z) / $0.w }
            if moved == centers { break }
            centers = moved
        }
        var groups = [[Point]](repeating: [], count: start.count)
        for (point, membership) in zip(points, memberships) { groups[membership].append(point) }
        return groups.filter { !$0.isEmpty }.map(Cluster.init)
    }

    private static func joined(_ clusters: [Cluster]) -> [Cluster] {
        clusters.reduce(into: []) { kept, cluster in
            if let twin = kept.firstIndex(where: {
                squaredDistance($0.center, cluster.center) < noticeableDistance * noticeableDistance
            }) {
                kept[twin] = Cluster(kept[twin].points + cluster.points)
            } else {
                kept.append(cluster)
            }
        }
    }

    /// How well a palette fits: the mean distance in Oklab from a pixel to the nearest of its colors.
    package static func meanDistance(from cells: [ColorHistogram.Cell], to palette: [PaletteColor]) -> Double
    {
        let centers = palette.map { Oklab.coordinates(of: $0.color.components) }
        let sum = cells.reduce(0) {
            $0 + $1.weight * nearest(of: centers, to: $1.lab).squaredDistance.squareRoot()
        }
        return sum / cells.reduce(0) { $0 + $1.weight }
    }
}
