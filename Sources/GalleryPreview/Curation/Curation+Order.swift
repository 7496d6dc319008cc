import GalleryColor
import GalleryImaging

/// The order that the `sort` and `first` lines of `gallery.txt` files give.
extension Curation {
    /// Whether any order needs the capture times.
    var sortsByTime: Bool { ([givenOrder] + settings.values.map(\.order)).contains { $0?.isByTime == true } }

    /// The order that applies in a folder. Nil means the order of the inputs.
    func order(in folder: Location) -> PictureOrder? {
        folder.lineage.compactMap(ownOrder).last ?? givenOrder
    }

    /// Sorts the pictures of one page. A folder's own `sort` reorders its pictures only among themselves.
    func arranged<Item>(
        _ items: [Item], style: GalleryStyle, at location: (Item) -> Location?,
        by facts: (Item) -> PictureOrder.Facts
    ) -> [Item] {
        func sorted(_ indices: [Int], by order: PictureOrder?) -> [Int] {
            order?.sorted(indices, style: style) { facts(items[$0]) } ?? indices
        }
        let locations = items.map(location)
        let folders = Set(locations.compactMap { $0?.parent }).flatMap(\.lineage).filter {
            settings[$0] != nil
        }
        let downward = Set(folders).sorted { $0.names.count < $1.names.count }

        var result = sorted(Array(items.indices), by: givenOrder)
        func rearrange(in folder: Location, _ body: ([Int]) -> [Int]) {
            let places = result.indices.filter { locations[result[$0]].map(folder.contains) == true }
            for (place, index) in zip(places, body(places.map { result[$0] })) { result[place] = index }
        }
        for folder in downward {
            if let order = ownOrder(in: folder) { rearrange(in: folder) { sorted($0.sorted(), by: order) } }
        }
        for folder in downward.reversed() where firsts[folder] != nil {
            rearrange(in: folder) { indices in
                let (leaders, others) = splitOffFirsts(of: folder, from: indices) { locations[$0] }
                return leaders + others
            }
        }
        return result.map { items[$0] }
    }

    /// Splits the items into those that a folder's `first` lines name, in that order, and the others.
    func splitOffFirsts<Item>(of folder: Location, from items: [Item], at location: (Item) -> Location?)
        -> (leaders: [Item], others: [Item])
    {
        let ranks = Dictionary(zip(firsts[folder] ?? [], 0...)) { first, _ in first }
        let byRank = Dictionary(grouping: items) { location($0)?.lineage.compactMap { ranks[$0] }.min() }
        let leaders = byRank.keys.compactMap { $0 }.sorted().flatMap { byRank[$0] ?? [] }
        return (leaders, byRank[nil] ?? [])
    }

    /// The `sort` in a folder's own `gallery.txt`. In the top folder, `--sort` overrides it.
    private func ownOrder(in folder: Location) -> PictureOrder? {
        folder == top && givenOrder != nil ? nil : settings[folder]?.order
    }
}
