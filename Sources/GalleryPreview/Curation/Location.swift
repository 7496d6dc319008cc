import GalleryColor
import GalleryImaging
import GallerySystem

/// The absolute path of a file or a folder, however it was spelled. A symbolic link keeps its own name.
struct Location: Hashable, Sendable {
    /// The path's components, from the root down.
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
    /// Every folder from the root down, and then the location itself.
    var lineage: [Location] { (0...names.count).map { Location(names: Array(names.prefix($0))) } }

    func appending(_ name: ImagePath) -> Location { Location(names: names + [name]) }

    /// The subfolders among `entries` that a recursive scan goes into. `path` is where they were listed.
    func subfolders(among entries: [FolderEntry], listedAt path: ImagePath) -> [Location] {
        entries.filter { FolderScan.enters($0, in: path) }.map { appending($0.name) }
    }

    /// Whether `other` is this location, or lies below it.
    func contains(_ other: Location) -> Bool { other.names.starts(with: names) }

    /// The path relative to `folder` if that contains it, and otherwise the absolute path.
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
