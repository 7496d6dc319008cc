/// Finds each album among those of the site's last version. The ledger names no folder that has a title, so this goes
/// by the titles and the pictures.
enum AlbumRecognition {
    /// The reasons to take two albums for one, from the strongest.
    private enum Evidence: Comparable {
        case titlesAndPictures
        /// It has moved to another group, or the site is made from another folder than before.
        case ownTitleAndPictures
        /// It was renamed, whether or not a new album has taken its name.
        case mostPictures
        /// All of its pictures were replaced.
        case titles
        case somePictures
    }

    /// For each album, its place in the ledger.
    static func formers(of albums: [Album], items: [SiteItem], in ledger: Ledger) -> [Int?] {
        var pairs: [(evidence: Evidence, fewer: Int, album: Int, former: Int)] = []
        let sizes = ledger.pictureCounts
        for (index, album) in albums.enumerated() {
            let origins = album.members.compactMap {
                items[$0].former.flatMap { ledger.placeOfAddress[$0.folder] }
            }
            let shared = Dictionary(grouping: origins) { $0 }.mapValues(\.count)
            let namesakes = ledger.placesOfMark[album.entry.mark] ?? []
            for (former, count) in shared {
                let old = ledger.albums[former]
                let evidence: Evidence =
                    if namesakes.contains(former) {
                        .titlesAndPictures
                    } else if album.isStillServed(by: old) {
                        .ownTitleAndPictures
                    } else {
                        2 * count > sizes[old.address, default: 0] ? .mostPictures : .somePictures
                    }
                pairs.append((evidence, -count, index, former))
            }
            pairs += namesakes.map { (.titles, 0, index, $0) }
        }
        var formers = [Int?](repeating: nil, count: albums.count)
        var taken: Set<Int> = []
        for (_, _, album, former) in pairs.sorted(by: <) where formers[album] == nil {
            if taken.insert(former).inserted { formers[album] = former }
        }
        return formers
    }
}
