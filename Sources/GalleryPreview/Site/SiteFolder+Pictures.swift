import GalleryCodecs
import GalleryColor
import GalleryImaging
import GallerySystem

/// A site's picture files.
extension SiteFolder {
    /// Whether a path leads to one of the site's own pictures, which a run may remove.
    package func owns(_ file: ImagePath) -> Bool {
        guard let name = try? FileSystem.resolved(file).name, ThumbnailName(name) != nil else { return false }
        let own = try? FileSystem.status(of: path(ofPicture: name.description))
        return own != nil && own == (try? FileSystem.status(of: file))
    }

    func path(ofPicture name: String) -> ImagePath { root.appending(Self.picture(name)) }

    func status(ofPicture name: String) -> FileStatus? { status(of: Self.picture(name)) }

    /// The files outside `known` that are named like ours, or like an optimizer's versions, as `….jpg.webp`.
    func pictureNames(besides known: Set<String>) -> [String] {
        names(in: ThumbnailName.folder).map(\.description).filter {
            !known.contains($0) && Self.fingerprint(in: $0) != nil
        }
    }

    /// The names of the picture files that these pages refer to.
    func pictures(in pages: Set<ImagePath>) -> Set<String> {
        let separators = Set("/\"' ,()>".utf8)
        let words = pages.lazy.flatMap {
            (self.contents(of: $0) ?? []).split(whereSeparator: separators.contains)
        }
        let names = words.filter { (20..<64).contains($0.count) }.map { String(decoding: $0, as: UTF8.self) }
        return Set(names.filter { ThumbnailName(ImagePath($0)) != nil })
    }

    /// Whether the file's content still matches the fingerprint in its name.
    func hasPicture(named name: String) -> Bool {
        guard let claimed = ThumbnailName(ImagePath(name))?.fingerprint else { return false }
        return contents(of: Self.picture(name)).map { Fingerprint($0).text } == claimed
    }

    /// Measures one of the site's picture files. Nil unless it is an image.
    func record(ofPicture name: String) -> ImageRecord? {
        try? OpenImage(.file(path(ofPicture: name)), ImageLimits()).read(measuring: Measuring())
    }

    /// Writes a picture file, and returns its name. It never replaces a file, so the old page keeps working.
    func addPicture(_ bytes: [UInt8], width: Int, fileExtension: String) throws(GalleryFailure) -> String {
        var stem = "\(Fingerprint(bytes).text)-\(width)"
        while true {
            let name = stem + "." + fileExtension
            if status(ofPicture: name) == nil {
                try write(bytes, to: Self.picture(name))
                return name
            }
            if hasPicture(named: name) { return name }
            stem += "-new"
        }
    }

    /// Removes the pictures that are not among `used`, and whatever a killed run left half written.
    ///
    /// A file that is `listed`, or is an optimizer's version of one, counts as ours even if it has changed.
    /// Returns the pictures that are only named like ours, which stay.
    @discardableResult
    func removePictures(except used: Set<String>, listed: Set<String>) throws(GalleryFailure) -> [ImagePath] {
        lazy var usedPrints = Set(used.compactMap(Self.fingerprint))
        lazy var listedPrints = Set(listed.compactMap(Self.fingerprint))
        var unused = (pageFolders + [ThumbnailName.folder]).flatMap { folder in
            names(in: folder).filter(FileSystem.isTemporaryName).map(folder.appending)
        }
        unused += listed.subtracting(used).map(Self.picture)
        var strays: [ImagePath] = []
        for name in pictureNames(besides: used.union(listed)) {
            let fingerprint = Self.fingerprint(in: name) ?? ""
            if hasPicture(named: name) {
                unused.append(Self.picture(name))
            } else if usedPrints.contains(fingerprint) {
                continue
            } else if listedPrints.contains(fingerprint) {
                unused.append(Self.picture(name))
            } else if record(ofPicture: name) != nil {
                strays.append(Self.picture(name))
            }
        }
        try remove(unused + (overwrites ? strays : []))
        return overwrites ? [] : strays.map(root.appending)
    }

    private static func picture(_ name: String) -> ImagePath {
        ThumbnailName.folder.appending(ImagePath(name))
    }

    private static func fingerprint(in name: String) -> String? {
        ThumbnailName(ImagePath(name.prefix { $0 != "." } + ".jpg"))?.fingerprint
    }
}
