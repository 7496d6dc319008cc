import GalleryColor

/// The pictures of a site that are shown together: those of one folder, or all if the site has no albums.
struct Album {
    /// The album's folder. Nil in a site with no albums, and for an unreadable folder, whose album is kept.
    let location: Location?
    /// The indices of the album's items, in the order of the page.
    let members: [Int]
    /// The index of the item that is the album's cover.
    let cover: Int
    /// What the ledger will store. The address is empty until one is assigned, and in a site with no albums.
    var entry: LedgerAlbum
    /// The album's index in the last run's ledger.
    var former: Int?

    /// One album for each folder that has a picture to show, in the order of their first pictures.
    static func each(of items: [SiteItem], curation: Curation, style: GalleryStyle) -> [Album] {
        enum Key: Hashable {
            case folder(Location)
            case address(String)
        }
        let groups = Dictionary(grouping: shown(items)) { member in
            items[member].keptAlbum.map { Key.address($0.address) } ?? .folder(items[member].folder)
        }
        let filled = groups.values.filter { $0.contains { items[$0].picture != nil } }
        return filled.sorted { $0[0] < $1[0] }.map { group in
            let item = items[group[0]]
            let members = arranged(group, of: items, curation: curation, style: style)
            return Album(
                location: item.keptAlbum == nil ? item.folder : nil, members: members,
                cover: cover(among: members, of: items, chosen: curation.covers[item.folder]),
                entry: item.keptAlbum ?? LedgerAlbum(headings: item.headings))
        }
    }

    static func strip(of items: [SiteItem], curation: Curation, style: GalleryStyle) -> Album {
        let members = arranged(shown(items), of: items, curation: curation, style: style)
        let chosen = curation.top.flatMap { curation.covers[$0] }
        return Album(
            location: nil, members: members, cover: cover(among: members, of: items, chosen: chosen),
            entry: LedgerAlbum(headings: []))
    }

    /// Whether the address of an album of the last version still suits this album's current title.
    func isStillServed(by former: LedgerAlbum) -> Bool {
        let wanted = entry.wishes[0]
        if let wish = former.wish { return wish == wanted }
        // Version 1.2 stored no titles. It hashed as much of an album's path as told it from the others.
        let names = (location?.names ?? []).map { Heading(title: $0.description) }
        let isSameFolder = names.indices.contains { LedgerAlbum.mark(of: Array(names[$0...])) == former.mark }
        return former.address == wanted
            || (isSameFolder
                && Addresses.words(of: names.last?.title ?? "") == Addresses.words(of: entry.title))
    }

    private static func shown(_ items: [SiteItem]) -> [Int] {
        items.indices.filter { !items[$0].isFolder || items[$0].isKept }
    }

    /// Sorts an album's members. An unreadable picture that is kept returns to its old position, since the
    /// ledger lacks the name and the time that it was sorted by.
    private static func arranged(
        _ members: [Int], of items: [SiteItem], curation: Curation, style: GalleryStyle
    ) -> [Int] {
        func rank(_ member: Int) -> Int? { items[member].isKept ? items[member].former?.rank : nil }
        // With no order set, only kept pictures move: an unreadable `gallery.txt` may have ordered them.
        guard curation.givenOrder != nil || !curation.settings.isEmpty else {
            return members.reranked(by: rank)
        }
        let read = members.filter { !items[$0].isKept }
        var sorted = curation.arranged(
            read, style: style, at: { items[$0].location }, by: { items[$0].slide.facts })
        for member in members.filter({ items[$0].isKept }).reranked(by: rank) {
            sorted.insert(member, at: min(rank(member) ?? 0, sorted.count))
        }
        return sorted
    }

    /// The chosen cover, or else the first photo of an ordinary shape, or else the first picture of any kind.
    private static func cover(among members: [Int], of items: [SiteItem], chosen: Location?) -> Int {
        let pictures = members.filter { items[$0].picture != nil }
        func isChosen(_ item: SiteItem) -> Bool {
            guard item.lockedFolder == nil else { return item.former?.isCover == true }
            return chosen != nil && item.location == chosen
        }
        let named = pictures.first { isChosen(items[$0]) }
        let ordinary = pictures.first { items[$0].picture?.image.isOrdinary == true }
        return named ?? ordinary ?? pictures.first ?? members[0]
    }
}

extension Array {
    /// Sorts the elements that have a rank among their own positions. The others stay where they are.
    func reranked(by rank: (Element) -> Int?) -> [Element] {
        var ranked = compactMap { element in rank(element).map { ($0, element) } }.sorted { $0.0 < $1.0 }[...]
        return map { rank($0) == nil ? $0 : ranked.removeFirst().1 }
    }
}
