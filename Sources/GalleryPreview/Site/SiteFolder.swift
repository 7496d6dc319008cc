import GalleryColor
import GallerySystem

/// The folder of a site, which may hold other people's files too.
///
/// Each file that is written here proves it by itself: a picture's name starts with the fingerprint of its content,
/// and a text ends with that of the rest. So no list of files can go stale when a run is killed, and a file that
/// someone has edited is no longer ours to replace.
package final class SiteFolder: Sendable {
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    /// A text file, and how a comment is written in it.
    struct Document {
        static let page = Document(name: "index.html", sealStart: "<!-- gallerybg ", sealEnd: " -->\n")
        static let ledger = Document(name: ".gallerybg-site", sealStart: "# gallerybg ", sealEnd: "\n")

        let name: ImagePath
        let sealStart: String
        let sealEnd: String

        func seal(of content: some Sequence<UInt8>) -> [UInt8] {
            Array((sealStart + Fingerprint(content).text + sealEnd).utf8)
        }
    }

    static let picturesName: String = "pictures"
    /// Nothing that is written here is larger.
    private static let largestFile: Int = 1 << 30
    /// In milliseconds. A run that was killed a moment ago may still hold the lock.
    private static let lockPatience: Int = 5000

    private let path: ImagePath
    private let pictures: ImagePath
    /// Held open, so that two runs cannot remove each other's files.
    private let lock: OpenFile

    /// Makes the folder if need be, and refuses one whose page is someone else's.
    package init(_ path: ImagePath) throws(Failure) {
        self.path = path
        pictures = path.appending(ImagePath(Self.picturesName))
        do {
            try FileSystem.makeFolder(path)
            lock = try OpenFile(reading: path)
        } catch {
            throw Self.failure(writing: path, error)
        }
        guard lock.lock(waitingMilliseconds: Self.lockPatience) else {
            throw Failure(description: "another run is writing \(path)")
        }
        _ = try read(.page)
        _ = try read(.ledger)
    }

    /// Whether a file is one of the site's own pictures, which a scan of the folder above would find.
    package func owns(_ file: ImagePath) -> Bool {
        guard Self.fingerprint(inName: file.name) != nil else { return false }
        let own = try? FileSystem.status(of: pictures.appending(file.name))
        return own != nil && own == (try? FileSystem.status(of: file))
    }

    /// A document's content, or nil if there is none. Throws if someone else wrote or changed the file.
    func read(_ document: Document) throws(Failure) -> [UInt8]? {
        let file = path.appending(document.name)
        guard Self.exists(file) else { return nil }
        let bytes = Self.contents(of: file) ?? []
        let content = bytes.dropLast(document.seal(of: []).count)
        guard bytes[content.endIndex...].elementsEqual(document.seal(of: content)) else {
            throw Failure(
                description:
                    "\(file) is not as gallerybg wrote it, so it stays; move it, or choose another folder")
        }
        return Array(content)
    }

    func write(_ document: Document, content: [UInt8]) throws(Failure) {
        guard try read(document) != content else { return }
        try Self.write(content + document.seal(of: content), to: path.appending(document.name))
    }

    func hasPicture(named name: String) -> Bool {
        guard let claimed = Self.fingerprint(inName: ImagePath(name)) else { return false }
        return Self.contents(of: pictures.appending(ImagePath(name))).map { Fingerprint($0).text } == claimed
    }

    /// Returns the name that the picture has. It never replaces a file, so the old page goes on working.
    func addPicture(_ bytes: [UInt8], width: Int, fileExtension: String) throws(Failure) -> String {
        do { try FileSystem.makeFolder(pictures) } catch { throw Self.failure(writing: pictures, error) }
        var stem = "\(Fingerprint(bytes).text)-\(width)"
        while true {
            let name = stem + "." + fileExtension
            let file = pictures.appending(ImagePath(name))
            if !Self.exists(file) {
                try Self.write(bytes, to: file)
                return name
            }
            if hasPicture(named: name) { return name }
            stem += "-new"
        }
    }

    /// Removes our pictures that are not among `names`, and whatever a killed run left half written.
    func removePictures(except names: Set<String>) {
        for folder in [path, pictures] {
            for name in (try? FileSystem.entries(in: folder))?.map(\.name) ?? [] {
                let isUnused = folder == pictures && !names.contains(name.description)
                if FileSystem.isTemporaryName(name) || (isUnused && hasPicture(named: name.description)) {
                    FileSystem.remove(folder.appending(name))
                }
            }
        }
    }

    /// The fingerprint in a name of the form that `addPicture` gives.
    private static func fingerprint(inName name: ImagePath) -> String? {
        let parts = name.description.split(separator: ".", omittingEmptySubsequences: false)
        let words = parts[0].split(separator: "-")
        guard parts.count == 2, ["jpg", "png"].contains(parts[1]), words.count >= 2,
            words[0].count == Fingerprint.digitCount, words[0].allSatisfy(\.isHexDigit), Int(words[1]) != nil,
            words.dropFirst(2).allSatisfy({ $0 == "new" })
        else { return nil }
        return String(words[0])
    }

    private static func exists(_ file: ImagePath) -> Bool {
        (try? FileSystem.status(of: file, followingLinks: false)) != nil
    }

    /// Nil for a link, since none is ours.
    private static func contents(of file: ImagePath) -> [UInt8]? {
        guard let status = try? FileSystem.status(of: file, followingLinks: false), status.kind == .regular,
            status.size <= largestFile
        else { return nil }
        return try? OpenFile(reading: file).bytes(in: 0..<status.size)
    }

    private static func write(_ bytes: [UInt8], to file: ImagePath) throws(Failure) {
        do {
            let replacement = try ReplacementFile(replacing: file)
            try replacement.file.writeAll(bytes)
            try replacement.commit()
        } catch {
            throw failure(writing: file, error)
        }
    }

    private static func failure(writing file: ImagePath, _ error: SystemError) -> Failure {
        Failure(description: "cannot write \(file): \(error)")
    }
}
