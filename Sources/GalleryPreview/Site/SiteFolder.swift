import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// The folder of a site, which may hold other people's files too. Paths are from that folder.
///
/// Each file that is written here proves it by itself: a picture's name starts with the fingerprint of its content,
/// and a text ends with that of the rest. So no list of files can go stale when a run is killed, and a file that
/// someone has edited is no longer ours to replace.
package final class SiteFolder: Sendable {
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    static let index: ImagePath = "index.html"
    static let ledger: ImagePath = ".gallerybg-site"
    /// Only the first page has the plain seal, which tells a site inside this one from an album.
    private static let partSeal: String = "<!-- gallerybg part "
    /// Nothing that is written here is larger.
    private static let largestFile: Int = 1 << 30
    /// In milliseconds. A run that was killed a moment ago may still hold the lock.
    private static let lockPatience: Int = 5000

    private let root: ImagePath
    private let pictures: ImagePath
    /// Held open, so that two runs cannot remove each other's files.
    private let lock: OpenFile

    /// Makes the folder if need be, and refuses one whose page is someone else's.
    package init(_ root: ImagePath) throws(Failure) {
        self.root = root
        pictures = root.appending(CopyName.folder)
        do {
            try FileSystem.makeFolder(root)
            lock = try OpenFile(reading: root)
        } catch {
            throw Self.failure(writing: root, error)
        }
        guard lock.lock(waitingMilliseconds: Self.lockPatience) else {
            throw Failure(description: "another run is writing \(root)")
        }
        try checkIsOurs(Self.index)
    }

    /// Whether a path leads to one of the site's own pictures, which a run may remove.
    package func owns(_ file: ImagePath) -> Bool {
        guard let name = try? FileSystem.resolved(file).name, CopyName(name) != nil else { return false }
        let own = try? FileSystem.status(of: pictures.appending(name))
        return own != nil && own == (try? FileSystem.status(of: file))
    }

    /// A link is not followed, since none is ours.
    func status(of path: ImagePath) -> FileStatus? {
        try? FileSystem.status(of: root.appending(path), followingLinks: false)
    }

    // MARK: Documents

    /// Throws unless a document may be written there.
    func checkIsOurs(_ path: ImagePath) throws(Failure) {
        let folder = ImagePath(bytes: path.folder.bytes.dropLast())
        guard folder.bytes.isEmpty || status(of: folder)?.kind ?? .folder == .folder else {
            throw Failure(
                description:
                    "\(root.appending(folder)) is a link or a file, where an album needs a folder; move it")
        }
        _ = try read(path)
    }

    /// A document's content, or nil if there is none. Throws if someone else wrote or changed the file.
    func read(_ path: ImagePath) throws(Failure) -> [UInt8]? {
        guard status(of: path) != nil else { return nil }
        let bytes = contents(of: path) ?? []
        let content = bytes.dropLast(Self.seal(of: [], at: path).count)
        guard bytes[content.endIndex...].elementsEqual(Self.seal(of: content, at: path)) else {
            throw Failure(
                description:
                    "\(root.appending(path)) is not as gallerybg wrote it, so it stays; move it, or choose another "
                    + "folder. Markup and style of your own go in --head and --css")
        }
        return Array(content)
    }

    /// The file must have been checked.
    func write(_ path: ImagePath, content: [UInt8]) throws(Failure) {
        let sealed = content + Self.seal(of: content[...], at: path)
        if contents(of: path) != sealed { try Self.write(sealed, to: root.appending(path)) }
    }

    /// Removes our pages that are not among `paths`, and returns those that someone has edited, which stay.
    func removePages(except paths: Set<ImagePath>) -> [ImagePath] {
        var edited: [ImagePath] = []
        for path in pagePaths where !paths.contains(path) {
            if (try? read(path)) != nil {
                FileSystem.remove(root.appending(path))
                if !path.folder.bytes.isEmpty { FileSystem.removeFolder(root.appending(path.folder)) }
            } else if contents(of: path)?.mentions(Self.partSeal) == true {
                edited.append(root.appending(path))
            }
        }
        return edited
    }

    /// The folders that pages can be in: this one, and those right inside it that are not sites themselves.
    private var pageFolders: [ImagePath] {
        let inner = entries(in: "").filter { $0.mayBeFolder && $0.name.bytes.first != UInt8(ascii: ".") }.map(
            \.name)
        return [""]
            + inner.filter { name in
                let isSite = [Self.ledger, CopyName.folder].contains { status(of: name.appending($0)) != nil }
                return name != CopyName.folder && status(of: name)?.kind == .folder && !isSite
            }
    }

    private var pagePaths: [ImagePath] {
        pageFolders.flatMap { folder in
            entries(in: folder).map(\.name).filter { $0.fileExtension == "html" }.map(folder.appending)
        }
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

    // MARK: Pictures

    /// The files that are named as ours are.
    var pictureNames: [String] {
        entries(in: CopyName.folder).map(\.name).filter { CopyName($0) != nil }.map(\.description)
    }

    /// Every word of our pages that could be a picture's name.
    var picturesInPages: Set<String> {
        pagePaths.reduce(into: []) { names, path in
            let words = ((try? read(path)) ?? []).split {
                $0 == ImagePath.separator || $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: " ")
            }
            names.formUnion(
                words.lazy.filter { (20..<64).contains($0.count) }.map { String(decoding: $0, as: UTF8.self) }
            )
        }
    }

    func path(ofPicture name: String) -> ImagePath { pictures.appending(ImagePath(name)) }

    func hasPicture(named name: String) -> Bool {
        guard let claimed = CopyName(ImagePath(name))?.fingerprint else { return false }
        return contents(of: CopyName.folder.appending(ImagePath(name))).map { Fingerprint($0).text }
            == claimed
    }

    /// Returns the name that the picture has. It never replaces a file, so the old page goes on working.
    func addPicture(_ bytes: [UInt8], width: Int, fileExtension: String) throws(Failure) -> String {
        var stem = "\(Fingerprint(bytes).text)-\(width)"
        while true {
            let name = stem + "." + fileExtension
            if status(of: CopyName.folder.appending(ImagePath(name))) == nil {
                try Self.write(bytes, to: path(ofPicture: name))
                return name
            }
            if hasPicture(named: name) { return name }
            stem += "-new"
        }
    }

    /// Removes our pictures that are not among `names`, and whatever a killed run left half written. Returns those
    /// that have such a name but another content, which are no longer ours to remove.
    @discardableResult
    func removePictures(except names: Set<String>) -> [ImagePath] {
        var changed: [ImagePath] = []
        for folder in pageFolders + [CopyName.folder] {
            for name in entries(in: folder).map(\.name) where !names.contains(name.description) {
                let isCopy = folder == CopyName.folder && CopyName(name) != nil
                if FileSystem.isTemporaryName(name) || (isCopy && hasPicture(named: name.description)) {
                    FileSystem.remove(root.appending(folder).appending(name))
                } else if isCopy {
                    changed.append(pictures.appending(name))
                }
            }
        }
        return changed
    }

    // MARK: Files

    private func entries(in folder: ImagePath) -> [FolderEntry] {
        (try? FileSystem.entries(in: root.appending(folder))) ?? []
    }

    private func contents(of path: ImagePath) -> [UInt8]? {
        guard let status = status(of: path), status.kind == .regular, status.size <= Self.largestFile else {
            return nil
        }
        return try? OpenFile(reading: root.appending(path)).bytes(in: 0..<status.size)
    }

    private static func write(_ bytes: [UInt8], to file: ImagePath) throws(Failure) {
        do {
            try FileSystem.makeFolder(file.folder)
            try ReplacementFile.write(bytes, to: file)
        } catch {
            throw failure(writing: file, error)
        }
    }

    private static func failure(writing file: ImagePath, _ error: SystemError) -> Failure {
        Failure(description: "cannot write \(file): \(error)")
    }
}
