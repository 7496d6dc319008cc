/// Where a page or a viewport is, in any coordinates that both share.
package struct ScreenRect: Equatable, Sendable {
    /// The two axes, as indices of a vector.
    private static let across: Int = 0
    private static let down: Int = 1

    private let start: SIMD2<Double>
    private let end: SIMD2<Double>

    package init(x: Double, y: Double, width: Double, height: Double) {
        start = SIMD2(x, y)
        end = SIMD2(x + width, y + height)
    }

    private var center: SIMD2<Double> { (start + end) / 2 }

    func overlaps(_ other: ScreenRect) -> Bool { all(start .< other.end) && all(other.start .< end) }

    /// The centers to pass to `LiveGallery.follow`: those of the nearest page on each side of this viewport's
    /// center. Of two pages in the same place, the earlier counts.
    ///
    /// A lazy stack reports a page only while it is in view. With wide gaps or long pages, a blend of the
    /// true centers is well under way when a page appears, so the color would jump. To prevent that, each
    /// center's distance is capped at the scroll distance that would take the other page out of view.
    package func centers<ID: Hashable>(of pages: [(id: ID, frame: ScreenRect)]) -> [ID: Double] {
        let visible = pages.filter { $0.frame.overlaps(self) }
        let axis = Self.axis(of: visible.map(\.frame))
        func place(_ frame: ScreenRect) -> Double { frame.center[axis] - center[axis] }
        let before = visible.filter { place($0.frame) <= 0 }.min { place($0.frame) > place($1.frame) }
        let after = visible.filter { place($0.frame) > 0 }.min { place($0.frame) < place($1.frame) }
        guard let before, let after, before.id != after.id else {
            return (before ?? after).map { [$0.id: place($0.frame)] } ?? [:]
        }
        let sinceAfterEntered = end[axis] - after.frame.start[axis]
        let untilBeforeLeaves = before.frame.end[axis] - start[axis]
        return [
            before.id: max(place(before.frame), -sinceAfterEntered),
            after.id: min(place(after.frame), untilBeforeLeaves),
        ]
    }

    /// Infers the scroll axis: pages lie end to end along it, and overlap along the other axis.
    private static func axis(of frames: [ScreenRect]) -> Int {
        var first = SIMD2<Double>(repeating: .infinity)
        var last = -first
        var lengths = SIMD2<Double>.zero
        for frame in frames {
            first = pointwiseMin(first, frame.start)
            last = pointwiseMax(last, frame.end)
            lengths += frame.end - frame.start
        }
        let spread = (last - first) / lengths
        return spread[down] > spread[across] ? down : across
    }
}
