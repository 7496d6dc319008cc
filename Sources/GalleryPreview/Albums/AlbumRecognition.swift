/// Matches each album to one of the site's last version. The ledger does not hold the name of a folder that
/// has a title, so this goes by the titles and the pictures.
enum AlbumRecognition {
    /// The reasons to take an old and a new album for the same, strongest first.
    private enum Evidence: Comparable {
        case titlesAndPictures
        /// The album has moved to another group, or the site is made from another folder than before.
        case ownTitleAndPictures
        /// The album was renamed, whether or not a new album has taken its name.
        case mostPictures
        /// All of the album's pictures were replaced.
        case titles
        case somePictures
    }

    /// For each album, its index in the ledger, or nil if it is new.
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
