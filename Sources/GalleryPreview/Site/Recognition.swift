import GalleryColor
import GalleryImaging

/// Finds each input of a run among the ledger's entries, which name no files.
struct Recognition {
    private let entries: [LedgerEntry]
    private let items: [SiteItem]
    /// For each item, the places of its entries. Only one that cannot be read may have several.
    private var found: [[Int]]
    private var unclaimed: Set<Int>

    init(of items: [SiteItem], in ledger: Ledger) {
        self.items = items
        entries = ledger.entries
        found = items.map { _ in [] }
        unclaimed = Set(entries.indices)

        // One file may be in two albums, and each has a link of its own.
        let folders = items.map { ledger.albumFolders[Addresses.mark(ofAlbum: $0.album)] ?? "" }
        pairInOrder(
            entry: { "\($0.folder) \($0.picture?.key ?? "")" },
            item: { "\(folders[$0]) \(items[$0].picture?.key ?? "")" })
        pairInOrder(entry: \.picture?.key) { items[$0].picture?.key }
        pairNewExports()
        pairUnreadable()
    }

    /// The items with their entries, and with the published pictures in place of what cannot be read.
    func result(keepingIf hasFiles: (PublishedPicture) -> Bool) -> [SiteItem] {
        zip(items, found).flatMap { item, places -> [SiteItem] in
            let own = places.sorted().map { entries[$0] }
            guard item.isUnreadable else {
                var item = item
                item.former = own.first
                return [item]
            }
            let kept = own.filter { $0.picture.map(hasFiles) == true }.map(item.keeping)
            return kept.isEmpty ? [item] : kept
        }
    }

    /// Whether a picture of the last version has no input now, and its entry is too old to say whether it is one that
    /// cannot be read.
    var hasUnexplainedLoss: Bool { openEntries.contains { entries[$0].album == nil } }

    // MARK: Pictures that were read

    private var openEntries: [Int] { unclaimed.filter { entries[$0].picture != nil }.sorted() }
    private var openItems: [Int] { items.indices.filter { found[$0].isEmpty && items[$0].picture != nil } }

    private mutating func pair(_ item: Int, with entry: Int) {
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
        let times = items.map { $0.slide.notes.taken.map { "\($0.local).\($0.fraction)" } }
        let oldFolders = Set(
            openEntries.filter { entries[$0].wholeTimeMark != nil }.map { entries[$0].folder })
        for folder in oldFolders.sorted() {
            pairInOrder(
                entry: { $0.folder == folder ? $0.wholeTimeMark : nil },
                item: { times[$0].map { Addresses.digest("\(folder) \($0)") } })
        }
        pairByLook(among: \.original) { _, _, _ in true }
        // One pair in 256 shares the mark of its time by chance, so it takes more, unless there is only that pair.
        let isOnlyPair = openEntries.count == 1 && openItems.count == 1
        let timeOrNone = { (marks: LedgerEntry.Marks) in marks.time ?? "" }
        pairByLook(among: timeOrNone) { entry, item, looks in
            let originals = Set([entry.marks.original, item.marks.original].compactMap { $0 })
            let date = entry.words.taken?.local ?? ""
            guard originals.count < 2, (item.slide.notes.taken?.local ?? "").hasPrefix(date) else {
                return false
            }
            guard entry.marks.time != nil else { return looks.new.isSame(as: looks.old) }
            return isOnlyPair || looks.new.mayBeEdit(of: looks.old)
        }
    }

    /// Pairs those that have the same mark, and that `accepts` allows. The most alike go first.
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

    // MARK: Inputs that cannot be read

    /// Nothing is known of these but their place among the others, and their inode. Where that leaves a doubt, a
    /// picture stays: the run fails anyway, and a later one removes what was really deleted.
    private mutating func pairUnreadable() {
        let unreadable = items.indices.filter { items[$0].isUnreadable }
        guard !unreadable.isEmpty else { return }
        let known = found.map(\.first)
        let itemSpans = Self.spans(in: known)
        let entrySpans = Self.spans(in: entries.indices.map { unclaimed.contains($0) ? nil : $0 })
        let open = unclaimed.filter { entries[$0].album != nil }.sorted()
        let byPrevious = Dictionary(grouping: open) { entrySpans[$0].previous }
        let byNext = Dictionary(grouping: open) { entrySpans[$0].next }
        func near(_ item: Int) -> [Int] {
            let both = (byPrevious[itemSpans[item].previous] ?? []) + (byNext[itemSpans[item].next] ?? [])
            return unclaimed.intersection(both).sorted()
        }

        let byInode = Dictionary(grouping: open) { entries[$0].marks.inode }
        for item in unreadable where items[item].marks.inode != nil {
            // A new file may get the inode of a deleted one, so the place must agree too.
            for entry in byInode[items[item].marks.inode] ?? []
            where entrySpans[entry].previous == itemSpans[item].previous
                || entrySpans[entry].next == itemSpans[item].next
            {
                pair(item, with: entry)
            }
        }
        let rest = unreadable.filter { found[$0].isEmpty }
        // A folder takes its own pictures first, and then those near it, which may be from the folders below it.
        let byParent = Dictionary(grouping: open) { entries[$0].marks.parent }
        for item in rest where items[item].isFolder && items[item].marks.inode != nil {
            for entry in byParent[items[item].marks.inode] ?? [] { pair(item, with: entry) }
        }
        let lastInSpan = Dictionary(rest.map { (itemSpans[$0].previous, $0) }) { $1 }
        for item in rest {
            let isFolder = items[item].isFolder
            let candidates = near(item).filter { mayHold(items[item], entries[$0]) }
            var own = candidates
            if !isFolder, lastInSpan[itemSpans[item].previous] != item {
                own = Array(candidates.prefix(1))
            } else if !isFolder, let blank = candidates.first(where: { entries[$0].picture == nil }) {
                // That entry is of a file that could not be read before either, which this most likely is.
                own = [blank]
            }
            for entry in own { pair(item, with: entry) }
        }
    }

    /// An album's name ends in that of its folder, however much of the path it has.
    private func mayHold(_ item: SiteItem, _ entry: LedgerEntry) -> Bool {
        let names = ImagePath(entry.album ?? "").parts
        guard !names.isEmpty, !item.album.bytes.isEmpty else { return true }
        guard item.isFolder else { return names.last == item.album.parts.last }
        return item.file.parts.last.map(names.contains) ?? true
    }

    /// For each place in a list, the nearest values before and after it that are not nil.
    private static func spans(in values: [Int?]) -> [(previous: Int?, next: Int?)] {
        func latest(in values: [Int?]) -> [Int?] {
            values.reduce(into: []) { $0.append($1 ?? $0.last ?? nil) }
        }
        return Array(zip(latest(in: values), latest(in: values.reversed()).reversed()))
    }
}
