import GalleryColor
import GalleryManifests
import GallerySystem

/// Leaves out pages by their paths alone.
extension Gallery {
    /// Leaves out what a `gallery.txt` hides, and returns those files.
    package func removeHidden(by curation: Curation) throws(GalleryFailure) -> [ImagePath] {
        var kept: [Page] = []
        var hidden: [(source: String, file: ImagePath)] = []
        // A shell names `gallery.txt` along with the rest of its folder.
        for page in pages where !FolderSettings.isFileName(page.input?.path.name ?? "") {
            if let line = curation.location(of: page).flatMap(curation.line(hiding:)) {
                hidden.append((line.source, page.input?.path ?? ""))
            } else {
                kept.append(page)
            }
        }
        for (source, files) in Dictionary(grouping: hidden, by: \.source).sorted(by: { $0.key < $1.key }) {
            notices.append(.remark("\(source): left out what it hides (pictures: \(files.count))"))
        }
        guard !kept.isEmpty else {
            throw GalleryFailure(
                "no picture is left, so nothing was written; what was published before is still there")
        }
        pages = kept
        return hidden.map(\.file)
    }

    /// Keeps a file that is named twice only where it is first named. The same file in another folder is no repeat.
    package func removeRepeats() {
        var kept: [Page] = []
        var places: [ImagePath: Int] = [:]
        for page in pages {
            guard let path = page.picture?.path else {
                kept.append(page)
                continue
            }
            let file = FileSystem.resolvingFolder(of: path)
            guard let place = places[file] else {
                places[file] = kept.count
                kept.append(page)
                continue
            }
            // The later one may say more: a manifest has words, or hides them, and a named file has no rating to pass.
            if kept[place].record == nil, !page.isFromFolder { kept[place] = page }
            if page.record?.hidesCaption == true { kept[place] = page }
        }
        pages = kept
    }
}
