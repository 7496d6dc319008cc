import GalleryColor
import GalleryImaging
import GallerySystem

/// Where a file or a folder is, however its path was spelled. A symbolic link keeps the name that it was given by.
struct Location: Hashable, Sendable {
    /// From the root down.
    let names: [ImagePath]

    /// The innermost folder that holds all of these, or is one of them. Nil if there are none.
    static func holding(_ locations: some Collection<Location>) -> Location? {
        guard let first = locations.first else { return nil }
        let shared = locations.reduce(first.names) { zip($0, $1.names).prefix { $0 == $1 }.map(\.0) }
        return Location(names: shared)
    }

    var name: ImagePath { names.last ?? "" }
    var parent: Location { Location(names: names.dropLast()) }
    var path: ImagePath { names.reduce("/") { $0.appending($1) } }
    /// Every folder from the root down, and last itself.
    var lineage: [Location] { (0...names.count).map { Location(names: Array(names.prefix($0))) } }

    func appending(_ name: ImagePath) -> Location { Location(names: names + [name]) }

    /// Those of its entries that a recursive scan goes into. `path` is the one that it was listed by.
    func subfolders(among entries: [FolderEntry], listedAt path: ImagePath) -> [Location] {
        entries.filter { FolderScan.enters($0, in: path) }.map { appending($0.name) }
    }

    /// A location contains itself too.
    func contains(_ other: Location) -> Bool { other.names.starts(with: names) }

    /// Its path from a folder that contains it, or else from the root.
    func path(from folder: Location) -> ImagePath {
        guard folder.contains(self) else { return path }
        return self == folder ? "." : names.dropFirst(folder.names.count).reduce("") { $0.appending($1) }
    }
}

extension Location {
    static var current: Location {
        Location(names: ((try? FileSystem.resolved(".")) ?? "/").parts.map(ImagePath.init(bytes:)))
    }

    init(_ path: ImagePath, from current: Location) {
        var absolute = current.path.appending(path)
        // After a symbolic link, only the system knows where ".." leads.
        let steps = absolute.bytes.split(separator: ImagePath.separator)
        if let last = steps.lastIndex(of: Array("..".utf8)[...]),
            let real = try? FileSystem.resolved(ImagePath(bytes: absolute.bytes[..<steps[last].endIndex]))
        {
            absolute = ImagePath(bytes: real.bytes + absolute.bytes[steps[last].endIndex...])
        }
        names = absolute.parts.map(ImagePath.init(bytes:))
    }
}
