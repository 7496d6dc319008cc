import GalleryColor

/// The messages that say what a run adds to a site and removes from it.
struct SiteChanges {
    let portfolio: Portfolio
    /// The ledger of the site's last version.
    let ledger: Ledger
    /// The pages that the run removes.
    let unused: Set<ImagePath>
    /// The pages that someone has edited, and that `--overwrite` would replace or remove. A minifier edits
    /// every page, so only a dry run names them.
    let edited: [ImagePath]
    let isDryRun: Bool

    var lines: [String] {
        let oldCounts = ledger.pictureCounts
        let albums = portfolio.hasOverview ? portfolio.albums : []
        let lines =
            albums.flatMap { changes(to: $0, oldCounts: oldCounts) } + removedAlbums(oldCounts: oldCounts)
            + removedPages

        // A picture that has only moved to another album counts as neither added nor removed.
        let pictures = portfolio.items.filter { $0.picture != nil }
        let known = pictures.count { $0.former?.picture != nil }
        let added = pictures.count - known
        let removed = oldCounts.values.reduce(0, +) - known
        guard added + removed > 0 || (isDryRun && lines.isEmpty) else { return lines }
        let gain = added == 1 ? "1 picture" : "\(added) pictures"
        return lines + [
            isDryRun ? "would add \(gain) and remove \(removed)" : "added \(gain) and removed \(removed)"
        ]
    }

    private func changes(to album: Album, oldCounts: [String: Int]) -> [String] {
        let pictures = album.members.map { portfolio.items[$0] }.filter { $0.picture != nil }
        let name = "the album '\(album.entry.title)'"
        let address = album.entry.address
        guard let former = album.former.map({ ledger.albums[$0].address }) else {
            return ["\(did("add")) \(name) at \(address)/ (pictures: \(pictures.count))"]
        }
        var lines: [String] = []
        if former != address {
            let forwards = album.entry.formerAddresses.contains(former) ? ", which forwards," : ""
            lines.append("\(did("move")) \(name) from \(former)/\(forwards) to \(address)/")
        }
        let stayed = pictures.count { $0.former?.picture != nil && $0.former?.folder == former }
        let added = pictures.count - stayed
        let removed = oldCounts[former, default: 0] - stayed
        if added + removed > 0 {
            lines.append(
                "\(did("change")) \(name) at \(address)/ (pictures: \(added) added, \(removed) removed)")
        }
        return lines
    }

    private func removedAlbums(oldCounts: [String: Int]) -> [String] {
        guard !ledger.entries.isEmpty else {
            // With no ledger, removed albums are known only by their index pages.
            let folders = unused.filter { $0.name == SiteFolder.index }.map(\.folder.description)
            return folders.sorted().map { "\(did("remove")) the album at \($0)" }
        }
        let continued = Set(portfolio.albums.compactMap(\.former))
        return ledger.albums.indices.filter { !continued.contains($0) }.map { place in
            let album = ledger.albums[place]
            let name = album.headings.isEmpty ? "" : " '\(album.title)'"
            let count = oldCounts[album.address, default: 0]
            return "\(did("remove")) the album\(name) at \(album.address)/ (pictures: \(count))"
        }
    }

    private var removedPages: [String] {
        let lines = edited.map { "would replace or remove \($0), which is not as gallerybg wrote it" }
            .sorted()
        let count = unused.count { $0.name != SiteFolder.index }
        guard portfolio.template.imprint.url == nil, count > 0 else { return lines }
        return lines + ["\(did("remove")) the pictures' own pages, which only --url gives (pages: \(count))"]
    }

    /// A regular verb in the past tense, or after "would" in a dry run.
    private func did(_ verb: String) -> String {
        isDryRun ? "would \(verb)" : verb + (verb.hasSuffix("e") ? "d" : "ed")
    }
}
