/// Groups colors in Oklab, with no randomness: it splits the widest cluster until there are enough, lets
/// k-means settle them, and then joins any that the eye could not tell apart.
enum Clustering {
    private typealias Lab = SIMD3<Double>

    private struct Point {
        let lab: Lab
        let weight: Double
        let sums: SIMD4<Int>
    }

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

    /// At most `count` colors, largest share first. Each is the mean of the pixels in its cluster.
    /// `cells` holds the weighted sums of groups of similar pixels, and must not be empty.
    static func palette(of cells: [SIMD4<Int>], count: Int) -> [PaletteColor] {
        let points = cells.map {
            Point(
                lab: Oklab.coordinates(of: SRGBColor(weightedSums: $0).components), weight: Double($0.w),
                sums: $0)
        }
        let total = Double(cells.reduce(0) { $0 + $1.w })
        return joined(settled(split(Cluster(points), into: count), points: points))
            .map { $0.points.reduce(SIMD4<Int>.zero) { $0 &+ $1.sums } }
            .sorted { ($0.w, $0.x, $0.y, $0.z) > ($1.w, $1.x, $1.y, $1.z) }
            .map { PaletteColor(color: SRGBColor(weightedSums: $0), share: Double($0.w) / total) }
    }

    private static func squaredDistance(_ first: Lab, _ second: Lab) -> Double {
        ((first - second) * (first - second)).sum()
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
        var clusters = start
        for _ in 0..<mostRounds {
            let centers = clusters.map(\.center)
            var groups = [[Point]](repeating: [], count: centers.count)
            for point in points {
                var nearest = 0
                var least = Double.infinity
                for (index, center) in centers.enumerated() {
                    let distance = squaredDistance(point.lab, center)
                    if distance < least {
                        nearest = index
                        least = distance
                    }
                }
                groups[nearest].append(point)
            }
            clusters = groups.filter { !$0.isEmpty }.map(Cluster.init)
            if clusters.map(\.center) == centers { break }
        }
        return clusters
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
}
