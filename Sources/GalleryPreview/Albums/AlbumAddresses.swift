import GalleryColor
import GalleryImaging

/// Assigns albums' addresses. An address changes only with its album's title, folder name or `address`.
struct AlbumAddresses {
    let curation: Curation
    let ledger: Ledger

    /// Fills in each album's address, and the former addresses that redirect to it.
    ///
    /// Throws if an `address` is that of another album.
    func assign(to albums: inout [Album]) throws(GalleryFailure) {
        let fixed = albums.map { typedAddress(of: $0) ?? lastingAddress(of: $0) }
        try checkAreDistinct(fixed, of: albums)
        let earlier = albums.map { $0.former.map { ledger.albums[$0].allAddresses } ?? [] }
        // An address that redirects is not given away, or old links would lead to another album.
        let addresses = addresses(of: albums, fixed: fixed, avoiding: Set(earlier.joined()))
        let live = Set(addresses)
        for index in albums.indices {
            albums[index].entry.address = addresses[index]
            albums[index].entry.formerAddresses = earlier[index].filter { !live.contains($0) }
            guard albums[index].location != nil else { continue }
            albums[index].entry.wish = typedAddress(of: albums[index]) ?? albums[index].entry.wishes[0]
        }
    }

    /// The albums that would get another address if the site were built without its ledger.
    func dependingOnLedger(among albums: [Album]) -> [Album] {
        let fresh = addresses(of: albums, fixed: albums.map(typedAddress), avoiding: [])
        return zip(albums, fresh).filter { $0.location != nil && $0.entry.address != $1 }.map(\.0)
    }

    private func typedAddress(of album: Album) -> String? {
        album.location.flatMap { curation.settings[$0]?.address }
    }

    /// The album's last address if that still suits it, or an earlier one if it has that title again.
    private func lastingAddress(of album: Album) -> String? {
        guard let former = album.former.map({ ledger.albums[$0] }) else { return nil }
        if album.location == nil || album.isStillServed(by: former) { return former.address }
        return album.entry.wishes.first(where: former.allAddresses.contains)
    }

    /// One address for each album. Of two albums that want the same, the one nearer to the top folder gets
    /// it, and then the first by name. So the order of the overview has no effect.
    private func addresses(of albums: [Album], fixed: [String?], avoiding forwarding: Set<String>) -> [String]
    {
        func depth(_ index: Int) -> Int { albums[index].location?.names.count ?? 0 }
        let byName = NaturalOrder.sorted(Array(albums.indices)) { albums[$0].location?.path ?? "" }
        let turns = byName.sorted { depth($0) < depth($1) }
        let claims = turns.map { Addresses.Claim(former: fixed[$0], wishes: albums[$0].entry.wishes) }
        let unavailable = forwarding.subtracting(fixed.compactMap { $0 }).union(Addresses.reserved)
        return zip(turns, Addresses.assign(claims, avoiding: unavailable)).sorted { $0.0 < $1.0 }.map(\.1)
    }

    private func checkAreDistinct(_ addresses: [String?], of albums: [Album]) throws(GalleryFailure) {
        let holders = Dictionary(grouping: albums.indices) { addresses[$0] }
        var faults: [String] = []
        for (index, album) in albums.enumerated() {
            guard let line = album.location.flatMap({ curation.settings[$0]?[.address].first }),
                let other = holders[addresses[index]]?.first(where: { $0 != index })
            else { continue }
            let holder = albums[other].location?.path(from: curation.current).description
            faults.append(
                "\(line.source): '\(line.value)' is the address of \(holder ?? albums[other].entry.title) too; "
                    + "give one of them another")
        }
        guard faults.isEmpty else { throw GalleryFailure(lines: faults) }
    }
}
