import GalleryColor

/// Puts albums in the order of the overview. The albums below one folder stay together.
struct AlbumOrder {
    /// An album, or a folder with all the albums below it.
    private typealias Unit = (location: Location, albums: [Album])

    let items: [SiteItem]
    let curation: Curation
    let style: GalleryStyle

    func arranged(_ albums: [Album]) -> [Album] {
        Location.holding(albums.map(place)).map { arranged(albums, in: $0) } ?? []
    }

    /// The album's folder, or the unreadable folder that it is in.
    private func place(of album: Album) -> Location {
        let item = items[album.members[0]]
        return album.location ?? item.lockedFolder ?? item.folder
    }

    private func arranged(_ albums: [Album], in folder: Location) -> [Album] {
        let given = units(of: albums, in: folder)
        let order = curation.order(in: folder)
        let ordered = order.map { sorted(given, by: $0) } ?? given
        let (leaders, others) = curation.splitOffFirsts(of: folder, from: ordered, at: \.location)
        let all = leaders + gathered(others)

        // If an unreadable input may have decided the order, the published order stays.
        let kept = albums.flatMap(\.members).filter { items[$0].isKept }
        guard kept.contains(where: { order?.isByTime == true || items[$0].lockedFolder != nil }) else {
            return all.flatMap(\.albums)
        }
        return all.reranked { $0.albums.compactMap(\.former).min() }.flatMap(\.albums)
    }

    /// One unit for each subfolder, and one for the folder's own album, in the order of their first inputs.
    private func units(of albums: [Album], in folder: Location) -> [Unit] {
        let byChild = Dictionary(grouping: albums) { album in
            Location(names: Array(place(of: album).names.prefix(folder.names.count + 1)))
        }
        let units = byChild.map { child, albums -> Unit in
            // Only an unreadable folder has several albums of its own.
            (child, child == folder ? albums.reranked(by: \.former) : arranged(albums, in: child))
        }
        let starts = units.map { $0.albums.flatMap(\.members).min() ?? 0 }
        return units.indices.sorted { starts[$0] < starts[$1] }.map { units[$0] }
    }

    /// Sorts units by their folder's name, their first cover's color, or their earliest or latest picture.
    private func sorted(_ units: [Unit], by order: PictureOrder) -> [Unit] {
        let facts = units.map { unit -> PictureOrder.Facts in
            let cover = items[unit.albums[0].cover].slide.facts
            guard order.isByTime else {
                var record = cover.record
                record.path = unit.location.path
                return (record, nil)
            }
            let all = unit.albums.flatMap(\.members).map { items[$0].slide.facts }
            return order.sorted(all) { $0 }.first ?? cover
        }
        return order.sorted(Array(units.indices), style: style) { facts[$0] }.map { units[$0] }
    }

    /// Moves the albums that are in no subgroup up to the first of them, or each would have a row to itself.
    private func gathered(_ units: [Unit]) -> [Unit] {
        func isLoose(_ unit: Unit) -> Bool { unit.albums.allSatisfy { $0.location == unit.location } }
        let before = units.prefix { !isLoose($0) }
        let rest = units.dropFirst(before.count)
        return Array(before) + rest.filter(isLoose) + rest.filter { !isLoose($0) }
    }
}
