import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// A site's pages and its ledger. Each ends in a seal: a checksum that shows whether someone has edited it.
extension SiteFolder {
    static let index: ImagePath = "index.html"
    static let ledger: ImagePath = ".gallerybg-site"
    /// Starts the seal of every page but the top `index.html`, so a nested site can be told from an album.
    private static let partSeal: String = "<!-- gallerybg part "

    /// The path of an HTML file. `folder` is empty for the site's top folder.
    static func page(_ name: String, in folder: String) -> ImagePath {
        ImagePath(folder).appending(ImagePath(name + ".html"))
    }

    /// The site's pages that exist: those that the ledger lists, and any other that is plainly ours.
    func pages(listed: Set<ImagePath>) -> Set<ImagePath> {
        let found = pageFolders.flatMap { folder in
            names(in: folder).filter { $0.fileExtension == "html" }.map(folder.appending)
        }
        // A folder that has become a symbolic link is skipped, since it leads out of the site.
        let folders = Set(listed.map(Self.folder)).filter {
            $0.bytes.isEmpty || status(of: $0)?.kind == .folder
        }
        let there = listed.filter { folders.contains(Self.folder(of: $0)) && mayHave($0) }
        return there.union(found.filter { !there.contains($0) && looksLikeOurs($0) })
    }

    /// Throws unless documents may be written or removed at all these paths. The error names each obstacle.
    func checkAreOurs(_ paths: Set<ImagePath>) throws(GalleryFailure) {
        let folders = Set(paths.map(Self.folder))
        let blocked = folders.filter { !$0.bytes.isEmpty && status(of: $0)?.kind ?? .folder != .folder }
        let edited = overwrites ? [] : self.edited(among: paths)
        var lines = blocked.map {
            "\(root.appending($0)) is a link or a file, where an album needs a folder; move it"
        }
        lines += edited.map { "\(root.appending($0)) is not as gallerybg wrote it" }
        guard !lines.isEmpty else { return }
        let advice =
            "the site was left as it was; --overwrite replaces or removes such files, and markup and style of your own "
            + "go in --head and --css"
        throw GalleryFailure(lines: lines.sorted() + (edited.isEmpty ? [] : [advice]))
    }

    /// The paths whose files exist, but are not as a run wrote them.
    func edited(among paths: Set<ImagePath>) -> [ImagePath] {
        paths.filter { mayHave($0) && !Self.isSealed(contents(of: $0) ?? [], at: $0) }
    }

    /// Writes a document with its seal, unless it is unchanged. The path must have passed `checkAreOurs`.
    func writeSealed(_ path: ImagePath, content: [UInt8]) throws(GalleryFailure) {
        let sealed = content + Self.seal(of: content[...], at: path)
        guard contents(of: path) != sealed else { return }
        try remove(Self.twins(of: path))
        try write(sealed, to: path)
    }

    /// Removes pages, and the folders that this empties. The paths must have passed `checkAreOurs`.
    func removePages(_ paths: Set<ImagePath>) throws(GalleryFailure) {
        try remove(paths.flatMap(Self.twins) + paths)
        for folder in Set(paths.map(\.folder)) where !folder.bytes.isEmpty && !isDryRun {
            FileSystem.removeFolder(root.appending(folder))
        }
    }

    /// The folders that pages can be in: this one, and those right inside it that are not sites themselves.
    var pageFolders: [ImagePath] {
        let inner = names(in: "").filter { name in
            guard name.bytes.first != UInt8(ascii: "."), name != ThumbnailName.folder,
                status(of: name)?.kind == .folder
            else { return false }
            return [Self.ledger, ThumbnailName.folder].allSatisfy { status(of: name.appending($0)) == nil }
        }
        return [""] + inner
    }

    /// A page's precompressed files. A server sends them in its place, so stale ones would show the old page.
    private static func twins(of page: ImagePath) -> [ImagePath] {
        [".gz", ".br", ".zst"].map { ImagePath(bytes: page.bytes + $0.utf8) }
    }

    /// A page's folder without the trailing slash, with which `lstat` would follow a symbolic link.
    private static func folder(of page: ImagePath) -> ImagePath {
        ImagePath(bytes: page.folder.bytes.dropLast())
    }

    /// Whether a page is ours. A minifier removes the seal, so this also goes by the attributes in an album's
    /// page, and by the name of a picture's own page.
    private func looksLikeOurs(_ path: ImagePath) -> Bool {
        guard let content = contents(of: path) else { return false }
        let stem = path.name.description.dropLast(".html".count)
        let isNamedAsLink = stem.count == Addresses.linkLength && stem.allSatisfy(\.isHexDigit)
        return Self.isSealed(content, at: path) || content.mentions(Self.partSeal)
            || (stem == "index" && content.mentions("data-link=") && content.mentions("data-color="))
            || (isNamedAsLink && content.mentions("\(ThumbnailName.folder)/"))
    }

    private static func isSealed(_ bytes: [UInt8], at path: ImagePath) -> Bool {
        let content = bytes.dropLast(seal(of: [], at: path).count)
        return bytes[content.endIndex...].elementsEqual(seal(of: content, at: path))
    }

    private static func seal(of content: ArraySlice<UInt8>, at path: ImagePath) -> [UInt8] {
        let fingerprint = Fingerprint(content).text
        let seal =
            switch path {
            case ledger: "# gallerybg \(fingerprint)\n"
            case index: "<!-- gallerybg \(fingerprint) -->\n"
            default: "\(partSeal)\(fingerprint) -->\n"
            }
        return Array(seal.utf8)
    }
}
