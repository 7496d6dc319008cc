import GalleryColor
import GallerySystem

/// Makes relative paths from a page's folder to other files.
struct RelativeLinks {
    private typealias Names = [ArraySlice<UInt8>]

    private let current: ImagePath
    private let folder: ImagePath
    private let realFolder: ImagePath

    init(from folder: ImagePath) throws(SystemError) {
        current = try FileSystem.resolved(".")
        self.folder = folder
        realFolder = try FileSystem.resolved(folder.appending("."))
    }

    /// The relative path to a file. It uses the names as they were given, as a server will, unless a symbolic
    /// link would make that path lead to another folder.
    func path(to file: ImagePath) -> ImagePath {
        let given = way(from: folder, to: file)
        guard let home = try? FileSystem.resolved(file.folder.appending(".")),
            (try? FileSystem.resolved(realFolder.appending(given).folder)) != home
        else { return given }
        return way(from: realFolder, to: home.appending(file.name))
    }

    private func way(from folder: ImagePath, to file: ImagePath) -> ImagePath {
        let start = names(in: folder)
        let target = names(in: file)
        let shared = zip(target.dropLast(), start).prefix { $0 == $1 }.count
        let steps = Names(repeating: Array("..".utf8)[...], count: start.count - shared) + target[shared...]
        return ImagePath(bytes: steps.joined(separator: [ImagePath.separator]))
    }

    private func names(in path: ImagePath) -> Names { current.appending(path).parts }
}
