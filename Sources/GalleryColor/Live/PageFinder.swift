/// Finds a gallery's position from its offset or from its pictures' centers, whichever was set last.
struct PageFinder<ID: Hashable> {
    /// Each visible picture's center, or nil while the position follows the offset.
    var centers: [ID: Double]?
    private(set) var position: PagePosition = .start

    private var ids: [ID] = []
    /// The page of each id. It is built on first use, so never for a gallery that follows its offset.
    private var cachedPages: [ID: Int]?

    /// Takes a new order. Until the next `find`, the position stays at the same pictures or their successors.
    mutating func reorder(to newIDs: [ID]) {
        let oldIDs = ids
        ids = newIDs
        cachedPages = nil
        func heir(of oldPage: Int) -> Int {
            guard centers != nil, !oldIDs.isEmpty else { return 0 }
            func isKept(_ id: ID) -> Bool { page(of: id) != nil }
            let kept = oldIDs[oldPage...].first(where: isKept) ?? oldIDs[..<oldPage].last(where: isKept)
            return kept.flatMap { page(of: $0) } ?? 0
        }
        position = PagePosition(
            page: heir(of: position.page), next: heir(of: position.next), fraction: position.fraction)
    }

    mutating func find(offset: Double, in layout: BackgroundCalculator) {
        if let centers {
            position = position(among: centers) ?? position
        } else {
            // Stops and ids are set one after the other, so for a while there may be more stops than ids.
            let found = layout.position(at: offset)
            let last = max(ids.count - 1, 0)
            position = PagePosition(
                page: min(found.page, last), next: min(found.next, last), fraction: found.fraction)
        }
    }

    /// Nil if no id in `centers` is in the gallery. Page order breaks ties, so the sign does not matter.
    private mutating func position(among centers: [ID: Double]) -> PagePosition? {
        typealias Neighbor = (distance: Double, page: Int)
        var below: Neighbor?
        var above: Neighbor?
        for (id, center) in centers where center.isFinite {
            guard let page = page(of: id) else { continue }
            let neighbor: Neighbor = (abs(center), page)
            if center <= 0, below.map({ neighbor < $0 }) ?? true { below = neighbor }
            if center >= 0, above.map({ neighbor < $0 }) ?? true { above = neighbor }
        }
        guard let one = below ?? above, let other = above ?? below else { return nil }
        let (first, second) = one.page < other.page ? (one, other) : (other, one)
        let fraction = first.page == second.page ? 0 : 1 / (1 + second.distance / first.distance)
        return PagePosition(page: first.page, next: second.page, fraction: fraction)
    }

    private mutating func page(of id: ID) -> Int? {
        if cachedPages == nil { cachedPages = Dictionary(zip(ids, 0...)) { first, _ in first } }
        return cachedPages?[id]
    }
}
