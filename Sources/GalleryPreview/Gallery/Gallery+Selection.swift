import GalleryColor
import GalleryManifests
import GallerySystem

/// Leaves out pages by their paths alone.
extension Gallery {
    /// Leaves out what a `gallery.txt` hides, and returns those files.
    package func removeHidden(by curation: Curation) throws(GalleryFailure) -> [ImagePath] {
        var kept: [Page] = []
        var hidden: [(source: String, file: ImagePath)] = []
        // A shell's wildcard also matches `gallery.txt`, which is not a page.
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

    /// Keeps only the first page of a file that is given twice. The same file in another folder stays.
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
            // The later page wins if it says more: a manifest may give or hide a caption, and a file that is
            // named directly is shown whatever its rating.
            if kept[place].record == nil, !page.isFromFolder { kept[place] = page }
            if page.record?.hidesCaption == true { kept[place] = page }
        }
        pages = kept
    }
}
