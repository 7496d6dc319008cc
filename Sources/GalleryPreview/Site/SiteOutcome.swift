import GalleryColor
import GalleryRecords
import GallerySystem

/// What a run did to a site, as notices for its owner.
struct SiteOutcome {
    let portfolio: Portfolio
    let changes: SiteChanges
    /// Unused pictures that are named like the site's own, but that cannot be proved to be.
    let strays: [ImagePath]

    func notices(of site: Site, curation: Curation) -> [Notice] {
        let remarks =
            pictureRemarks + idleSettings(of: curation) + deadLinks(in: site.folder) + changes.lines
            + ledgerAdvice(of: site, curation: curation)
        let failures = strays.map {
            "\($0): the site no longer shows it, but it is still there; --overwrite removes it"
        }
        return remarks.map(Notice.remark) + failures.map(Notice.failure) + [.remark(summary(of: site.folder))]
    }

    private var stored: [Site.Stored] { portfolio.items.compactMap(\.slide.stored) }

    private var pictureRemarks: [String] {
        let changed = stored.flatMap(\.changedFiles).map {
            "\($0): warning: it has changed since gallerybg wrote it, and is shown as it is"
        }
        let kept = Dictionary(grouping: portfolio.items.filter(\.isKept), by: \.file).map { file, items in
            "\(file): it stays on the site as it was published (pictures: \(items.count))"
        }
        return changed + kept.sorted()
    }

    private func idleSettings(of curation: Curation) -> [String] {
        guard portfolio.hasOverview else { return [] }
        let albums = Set(portfolio.albums.compactMap(\.location))
        let lines = curation.settings.filter { !albums.contains($0.key) }.flatMap { $0.value[.address] }
        return lines.map {
            "\($0.source): warning: the folder shows no picture of its own, so it has no address"
        }.sorted()
    }

    /// Warns of menu links to missing pages. The page may be unwritten, or the URL may lack its `https://`.
    private func deadLinks(in folder: SiteFolder) -> [String] {
        portfolio.template.imprint.menu.filter(\.isRelative).compactMap { link in
            let path = String(link.url.prefix { !"?#".contains($0) })
            let pages = [path, path + ".html", path + "/index.html", path + "index.html"].map {
                ImagePath($0)
            }
            let isThere = pages.contains { folder.mayHave($0) || portfolio.paths.contains($0) }
            guard !isThere, !path.contains("%"), !path.hasPrefix("../") else { return nil }
            return "warning: the menu links to \(folder.root.appending(ImagePath(path))), which is not there"
        }
    }

    /// Warns if addresses depend on the ledger. Only a run that changes the albums does, so as not to nag.
    private func ledgerAdvice(of site: Site, curation: Curation) -> [String] {
        func state(of albums: [LedgerAlbum]) -> Set<[String?]> {
            Set(albums.map { [$0.address, $0.wish, $0.mark] })
        }
        let isAsBefore = state(of: site.ledger.albums) == state(of: portfolio.newLedger.albums)
        guard portfolio.hasOverview, !isAsBefore else { return [] }
        let albums = AlbumAddresses(curation: curation, ledger: site.ledger).dependingOnLedger(
            among: portfolio.albums)
        guard let first = albums.first, let folder = first.location?.path(from: curation.current) else {
            return []
        }
        return [
            "a site built afresh would have other addresses (albums: \(albums.count)); keep \(SiteFolder.ledger), or "
                + "write each down, as with 'address: \(first.entry.address)' in \(folder.appending(FolderSettings.fileName))"
        ]
    }

    private func summary(of folder: SiteFolder) -> String {
        guard !folder.isDryRun else {
            return "wrote nothing to \(folder.root.forTerminal), since this is a dry run"
        }
        let shown = portfolio.items.count { $0.slide.problem == nil }
        let reused = stored.count { $0.isReused }
        return "wrote \(folder.root.forTerminal) (pictures: \(shown - reused) new, \(reused) unchanged)"
    }
}
