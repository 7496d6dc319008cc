import GalleryColor
import GalleryImaging

/// Finds what the site showed of the inputs that cannot be read now.
extension Recognition {
    /// Matches unreadable inputs to entries by all that is known of them: their position among the other
    /// inputs, and their inode. In doubt, a picture stays: the run fails anyway, and a later one removes what
    /// was really deleted. But a picture that may be one of the `withheldPaths` is removed.
    mutating func pairUnreadable(besides withheldPaths: [ImagePath], lastRun: Int) {
        let unreadable = items.indices.filter { items[$0].isUnreadable }
        guard !unreadable.isEmpty else { return }
        let known = found.map(\.first)
        let itemSpans = Self.spans(in: known)
        let entrySpans = Self.spans(in: entries.indices.map { unclaimed.contains($0) ? nil : $0 })
        let withheld = WithheldFiles(withheldPaths, lastRun: lastRun)
        let open = unclaimed.sorted().filter { entries[$0].hasMarks && !withheld.include(entries[$0]) }
        let byPrevious = Dictionary(grouping: open) { entrySpans[$0].previous }
        let byNext = Dictionary(grouping: open) { entrySpans[$0].next }
        func near(_ item: Int) -> [Int] {
            let both = (byPrevious[itemSpans[item].previous] ?? []) + (byNext[itemSpans[item].next] ?? [])
            let free = unclaimed.intersection(both).sorted()
            return free.filter { !withheld.mayInclude(entries[$0], beside: items[item]) }
        }

        let byInode = Dictionary(grouping: open) { entries[$0].marks.inode }
        for item in unreadable where items[item].marks.inode != nil {
            for entry in byInode[items[item].marks.inode] ?? [] {
                // A new file may get the inode of a deleted one, so the position must agree too.
                let isInPlace =
                    entrySpans[entry].previous == itemSpans[item].previous
                    || entrySpans[entry].next == itemSpans[item].next
                guard isInPlace, !withheld.mayInclude(entries[entry], beside: items[item]) else { continue }
                pair(item, with: entry)
            }
        }
        let rest = unreadable.filter { found[$0].isEmpty }
        // An unreadable folder takes its own entries first, then nearby ones, perhaps from subfolders.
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
                // An entry with no picture was unreadable last time too, so it is most likely this file's.
                own = [blank]
            }
            for entry in own { pair(item, with: entry) }
        }
    }

    /// Whether an entry could be from the item's folder, judging by the titles of the entry's album.
    private func mayHold(_ item: SiteItem, _ entry: LedgerEntry) -> Bool {
        guard let headings = ledger.album(at: entry.folder)?.headings, let own = headings.last else {
            return true
        }
        guard let locked = item.lockedFolder else {
            return own.title == item.headings.last?.title || entry.marks.parent == item.marks.parent
        }
        return headings.contains { $0.isTyped || $0.title == locked.name.description }
    }

    /// For each index, the nearest values at or before it, and at or after it, that are not nil.
    private static func spans(in values: [Int?]) -> [(previous: Int?, next: Int?)] {
        func latest(in values: [Int?]) -> [Int?] {
            values.reduce(into: []) { $0.append($1 ?? $0.last ?? nil) }
        }
        return Array(zip(latest(in: values), latest(in: values.reversed()).reversed()))
    }
}
