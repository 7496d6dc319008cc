import GalleryColor
import GalleryImaging
import GallerySystem

/// The pictures and folders, in the gallery or on disk, that a name in a `gallery.txt` can stand for.
///
/// Sidecars, and raw files that have a JPEG, do not count. Otherwise one that was left behind would go on
/// matching the `hide` of a photo that has been renamed.
struct FolderTree {
    /// A folder's pictures and subfolders, by their names in lower case.
    private typealias Children = [String: [Location]]

    /// For each folder above any of the gallery's files, its children that are such files or lead to them.
    private var given: [Location: Set<Location>] = [:]
    private var listed: [Location: Children] = [:]
    private var foldersOnDisk: Set<Location> = []
    private let formats: Set<String>?
    private let current: Location

    init(files: [Location], formats: Set<String>?, current: Location) {
        self.formats = formats
        self.current = current
        for file in files {
            var child = file
            while !child.names.isEmpty, given[child.parent, default: []].insert(child).inserted {
                child = child.parent
            }
        }
    }

    func isFolder(_ location: Location) -> Bool { given[location] != nil || foldersOnDisk.contains(location) }

    /// The subfolders that lead to the gallery's files.
    func givenFolders(in folder: Location) -> [Location] { (given[folder] ?? []).filter { given[$0] != nil } }

    /// Whether a pattern is tried in subfolders too, as one with a `*` and no slash is.
    static func reachesBelow(_ text: String) -> Bool { text.contains("*") && !text.contains(where: isSlash) }

    private static func isSlash(_ character: Character) -> Bool { character == "/" || character == "\\" }

    /// What a name, a path or a pattern stands for, in natural order.
    mutating func matches(of text: String, in folder: Location) -> [Location] {
        let steps = text.split(whereSeparator: Self.isSlash).map(String.init)
        var found = [folder]
        if Self.reachesBelow(text) { found += folders(below: folder) }
        for step in steps where step != "." {
            found = found.filter(isFolder).flatMap { children(of: $0, named: step) }
        }
        return NaturalOrder.sorted(found.filter { $0 != folder }, by: \.path)
    }

    /// The children that match a name or pattern. Case counts only between names that are otherwise equal.
    private mutating func children(of folder: Location, named name: String) -> [Location] {
        let children = children(of: folder)
        guard name.contains("*") else {
            let alike = children[name.lowercased()] ?? []
            let exact = alike.filter { $0.name.description == name }
            return exact.isEmpty ? alike : exact
        }
        let pieces = name.lowercased().split(separator: "*", omittingEmptySubsequences: false)
        return children.filter { Self.name($0.key, isMadeOf: pieces) }.flatMap(\.value)
    }

    private mutating func folders(below folder: Location) -> [Location] {
        let own = children(of: folder).values.joined().filter(isFolder)
        return own + own.flatMap { folders(below: $0) }
    }

    private mutating func children(of folder: Location) -> Children {
        if let known = listed[folder] { return known }
        let path = folder.path(from: current)
        let pictures = RawTwins.removed(from: FolderScan(path, formats: formats).map(ImageInput.file))
        let entries = (try? FileSystem.entries(in: path)) ?? []
        let folders = folder.subfolders(among: entries, listedAt: path)
        foldersOnDisk.formUnion(folders)
        // A scan yields the folder itself if that cannot be listed.
        let files = pictures.filter { $0.path != path }.map { folder.appending($0.path.name) }
        let all = (given[folder] ?? []).union(files + folders)
        let children = Dictionary(grouping: all) { $0.name.description.lowercased() }
        listed[folder] = children
        return children
    }

    /// Whether a name matches a pattern that was split at each `*` into two or more pieces. The earliest
    /// match for a piece is always the best, so there is no backtracking.
    private static func name(_ name: String, isMadeOf pieces: [Substring]) -> Bool {
        guard name.starts(with: pieces[0]) else { return false }
        var rest = name.dropFirst(pieces[0].count)
        for piece in pieces.dropFirst().dropLast() where !piece.isEmpty {
            guard let start = rest.indices.first(where: { rest[$0...].starts(with: piece) }) else {
                return false
            }
            rest = rest[start...].dropFirst(piece.count)
        }
        return rest.reversed().starts(with: pieces[pieces.count - 1].reversed())
    }
}
