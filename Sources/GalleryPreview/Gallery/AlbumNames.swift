import GalleryColor
import GallerySystem

/// Names the folder of each picture by as much of its path as tells it from the others.
enum AlbumNames {
    static func names(of files: [ImagePath]) -> [ImagePath] {
        let folders = Set(files.map(\.folder))
        let current = (try? FileSystem.resolved(".")) ?? "/"
        // From the root down. A link keeps the name that it was given by.
        let paths = Dictionary(uniqueKeysWithValues: folders.map { ($0, current.appending($0).parts) })
        let all = Array(paths.values)
        let shared = all.dropFirst().reduce(all.first ?? []) { zip($0, $1).prefix { $0 == $1 }.map(\.0) }
        // Pictures right in the folder that holds all the others are named after that.
        let names = paths.mapValues { $0.count > shared.count ? $0[shared.count...] : $0.suffix(1) }
        return files.map {
            ImagePath(bytes: (names[$0.folder] ?? []).joined(separator: [ImagePath.separator]))
        }
    }
}
