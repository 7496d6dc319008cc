import GalleryColor
import GalleryImaging

/// Matches each input of a run to its entry in the last run's ledger, which holds no file names.
struct Recognition {
    let ledger: Ledger
    let items: [SiteItem]
    /// For each item, the indices of its entries. Only an unreadable item may have several.
    private(set) var found: [[Int]]
    private(set) var unclaimed: Set<Int>

    /// `withheld` are the files that must not be shown. `lastRun` is when the ledger was written.
    init(of items: [SiteItem], in ledger: Ledger, withheld: [ImagePath], lastRun: Int) {
        self.items = items
        self.ledger = ledger
        found = items.map { _ in [] }
        unclaimed = Set(ledger.entries.indices)

        // One file may be in two albums, and each has a link of its own.
        let folders = items.map { item in
            ledger.placesOfMark[LedgerAlbum.mark(of: item.headings)].map { ledger.albums[$0[0]].address }
                ?? ""
        }
        pairInOrder(
            entry: { "\($0.folder) \($0.picture?.key ?? "")" },
            item: { "\(folders[$0]) \(items[$0].picture?.key ?? "")" })
        pairInOrder(entry: \.picture?.key) { items[$0].picture?.key }
        pairNewExports()
        pairUnreadable(besides: withheld, lastRun: lastRun)
    }

    var entries: [LedgerEntry] { ledger.entries }

    /// The items with their entries, and with the published pictures in place of what cannot be read.
    func result(keepingIf hasFiles: (PublishedPicture) -> Bool) -> [SiteItem] {
        zip(items, found).flatMap { item, places -> [SiteItem] in
            let own = places.sorted().map { entries[$0] }
            guard item.isUnreadable else {
                var item = item
                item.former = own.first
                return [item]
            }
            let kept = own.filter { $0.picture.map(hasFiles) == true }.map {
                item.keeping($0, in: ledger.album(at: $0.folder))
            }
            return kept.isEmpty ? [item] : kept
        }
    }

    /// Whether a published picture matches no input, and its entry is in a format too old to tell whether the
    /// input is just unreadable.
    var hasUnexplainedLoss: Bool { openEntries.contains { !entries[$0].hasMarks } }

    // MARK: Pictures that were read

    private var openEntries: [Int] { unclaimed.filter { entries[$0].picture != nil }.sorted() }
    private var openItems: [Int] { items.indices.filter { found[$0].isEmpty && items[$0].picture != nil } }

    mutating func pair(_ item: Int, with entry: Int) {
        if unclaimed.remove(entry) != nil { found[item].append(entry) }
    }

    private mutating func pairInOrder(
        entry entryMark: (LedgerEntry) -> String?, item itemMark: (Int) -> String?
    ) {
        var waiting = Dictionary(grouping: openEntries.reversed()) { entryMark(entries[$0]) }
        for item in openItems {
            if let mark = itemMark(item), let entry = waiting[mark]?.popLast() { pair(item, with: entry) }
        }
    }

    private mutating func pairNewExports() {
        let times = items.map { $0.slide.metadata.taken.map { "\($0.local).\($0.fraction)" } }
        let oldFolders = Set(
            openEntries.filter { entries[$0].wholeTimeMark != nil }.map { entries[$0].folder })
        for folder in oldFolders.sorted() {
            pairInOrder(
                entry: { $0.folder == folder ? $0.wholeTimeMark : nil },
                item: { times[$0].map { Addresses.digest("\(folder) \($0)") } })
        }
        pairByLook(among: \.original) { _, _, _ in true }
        // One pair in 256 shares a time hash by chance, so any but the only pair must look alike too.
        let isOnlyPair = openEntries.count == 1 && openItems.count == 1
        let timeOrNone = { (marks: LedgerEntry.Marks) in marks.time ?? "" }
        pairByLook(among: timeOrNone) { entry, item, looks in
            let originals = Set([entry.marks.original, item.marks.original].compactMap { $0 })
            let date = entry.caption.taken?.local ?? ""
            guard originals.count < 2, (item.slide.metadata.taken?.local ?? "").hasPrefix(date) else {
                return false
            }
            guard entry.marks.time != nil else { return looks.new.isSame(as: looks.old) }
            return isOnlyPair || looks.new.mayBeEdit(of: looks.old)
        }
    }

    /// Pairs the entries and items that have the same hash and that `accepts` allows, the most alike first.
    private mutating func pairByLook(
        among mark: (LedgerEntry.Marks) -> String?,
        accepts: (LedgerEntry, SiteItem, (old: Look, new: Look)) -> Bool
    ) {
        let newcomers = Dictionary(grouping: openItems) { mark(items[$0].marks) }
        var pairs: [(distance: Double, item: Int, entry: Int)] = []
        for (value, group) in Dictionary(grouping: openEntries, by: { mark(entries[$0].marks) }) {
            guard value != nil, let candidates = newcomers[value] else { continue }
            let newLooks = candidates.map { items[$0].picture.flatMap(Look.init) }
            for entry in group {
                guard let old = entries[entry].picture.flatMap(Look.init) else { continue }
                for case (let item, let new?) in zip(candidates, newLooks)
                where accepts(entries[entry], items[item], (old, new)) {
                    pairs.append((new.distance(to: old), item, entry))
                }
            }
        }
        for (_, item, entry) in pairs.sorted(by: <) where found[item].isEmpty { pair(item, with: entry) }
    }
}
