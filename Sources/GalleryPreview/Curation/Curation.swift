import GalleryColor
import GalleryImaging
import GallerySystem

/// The settings from the `gallery.txt` files of a gallery's folders, with each name resolved to its files.
package struct Curation {
    let current: Location = .current
    /// The innermost folder that holds the whole gallery. Nil if the gallery has no files.
    private(set) var top: Location?
    private(set) var settings: [Location: FolderSettings] = [:]
    /// By folder: what goes first in it, in order, and its cover.
    private(set) var firsts: [Location: [Location]] = [:]
    private(set) var covers: [Location: Location] = [:]
    /// The folders in which nothing can be opened, so it is unknown whether they have a `gallery.txt`.
    private(set) var locked: Set<Location> = []
    package private(set) var menu: [MenuLink] = []
    /// The order from `--sort`, which overrides the top folder's.
    let givenOrder: PictureOrder?

    /// The folders that were named, and the folder that holds the pictures of any manifests.
    private var roots: Set<Location> = []
    /// For each hidden picture or folder, the `hide` line that names it.
    private var hidden: [Location: FolderSettings.Line] = [:]
    private var faults: [String] = []

    /// `folders` are the operands that are folders. The error lists every fault in any `gallery.txt`.
    package init(of gallery: Gallery, folders: [ImagePath], isRecursive: Bool, order: PictureOrder?)
        throws(GalleryFailure)
    {
        givenOrder = order
        let files = gallery.pages.map(location)
        let scanned = Set(folders.map { Location($0, from: current) })
        let saved = zip(files, gallery.pages).compactMap { $1.record == nil ? nil : $0?.parent }
        roots = scanned.union(Location.holding(saved).map { [$0] } ?? [])
        guard let top = Location.holding(roots + files.compactMap { $0?.parent }) else { return }
        self.top = top

        var tree = FolderTree(
            files: files.compactMap { $0 }, formats: gallery.analyzer.limits.formats, current: current)
        for folder in top.lineage.dropLast() { hide(in: top, asToldBy: folder, of: &tree) }
        var pending = [top]
        while let folder = pending.popLast() {
            let onDisk = read(folder, of: &tree)
            // A folder with no pictures is read too: what it hid may have moved to where nothing hides it.
            let isScanned = isRecursive && folder.lineage.contains(where: scanned.contains)
            let below = Set(tree.givenFolders(in: folder) + (isScanned ? onDisk : []))
            pending += NaturalOrder.sorted(below.filter { hidden[$0] == nil }, by: \.name).reversed()
        }
        guard faults.isEmpty else { throw GalleryFailure(lines: faults + ["nothing was written"]) }
    }

    package var title: String? { top.flatMap { settings[$0]?.title } }
    package var introduction: [String] { top.flatMap { settings[$0]?.introduction } ?? [] }

    /// Where a page's file is. Nil for a page that has none.
    func location(of page: Gallery.Page) -> Location? {
        guard let path = page.input?.path, path != .unnamed, !path.name.bytes.isEmpty else { return nil }
        return Location(path, from: current)
    }

    /// The line that hides a file, if any does.
    func line(hiding file: Location) -> FolderSettings.Line? {
        hidden.isEmpty ? nil : file.lineage.compactMap { hidden[$0] }.first
    }

    /// Whether a folder is a heading over the albums below it. An untitled folder that is only on the path to
    /// what was named is not, so its name is not published.
    func isGroup(_ folder: Location) -> Bool {
        folder != top && (settings[folder]?.title != nil || folder.lineage.contains(where: roots.contains))
    }

    /// Applies the `hide` lines of a folder above `top`. So what a photo library hides stays hidden when only
    /// a part of it is published, unless that very part was asked for. Nothing else counts in such a
    /// `gallery.txt`, which may be some other program's.
    private mutating func hide(in top: Location, asToldBy folder: Location, of tree: inout FolderTree) {
        let path = folder.path(from: current)
        let listed = try? FileSystem.entries(in: path).map(\.name)
        let names =
            listed ?? [FolderSettings.fileName].filter { FileSystem.kind(of: path.appending($0)) != nil }
        // Outside the gallery, a `gallery.rtf` is more likely someone's letter than a misnamed `gallery.txt`.
        let candidates = names.filter {
            $0.description.lowercased().hasPrefix(FolderSettings.fileName.description)
        }
        for line in readSettings(in: path, among: candidates)?[.hide] ?? [] {
            let found = tree.matches(of: line.value, in: FolderTree.reachesBelow(line.value) ? top : folder)
            for location in found where top.contains(location.parent) { hidden[location] = line }
            if found.isEmpty, line.value.hasPrefix("\(top.path(from: folder))/") {
                faults.append(line.mismatch)
            }
        }
    }

    /// Reads a folder's `gallery.txt`, and returns its subfolders.
    private mutating func read(_ folder: Location, of tree: inout FolderTree) -> [Location] {
        let path = folder.path(from: current)
        guard FileSystem.kind(of: path.appending(".")) != nil else {
            if !FileSystem.isGone(path) { locked.insert(folder) }
            return []
        }
        let entries = try? FileSystem.entries(in: path)
        // A folder that cannot be listed may still let a file be opened by its name.
        let names =
            entries?.map(\.name)
            ?? [FolderSettings.fileName].filter { !FileSystem.isGone(path.appending($0)) }
        settings[folder] = readSettings(in: path, among: names)
        if let own = settings[folder] { apply(own, in: folder, of: &tree) }
        return folder.subfolders(among: entries ?? [], listedAt: path)
    }

    /// A file that cannot be read is a fault, since nobody knows what it hides.
    private mutating func readSettings(in folder: ImagePath, among names: [ImagePath]) -> FolderSettings? {
        do {
            return try FolderSettings(in: folder, among: names)
        } catch {
            faults.append(error.description)
            return nil
        }
    }

    private mutating func apply(_ own: FolderSettings, in folder: Location, of tree: inout FolderTree) {
        faults += own.faults
        for line in own.suspects where !tree.matches(of: line.value, in: folder).isEmpty {
            faults.append(
                "\(line.source): the introduction would publish the name '\(line.value)'; "
                    + "put a 'hide:' above the introduction, or reword it")
        }
        for line in own[.hide] + own[.first] + own[.cover] {
            let found = tree.matches(of: line.value, in: folder)
            if found.isEmpty {
                faults.append(line.mismatch)
            } else if line.key == .hide {
                for location in found { hidden[location] = line }
            } else if line.key == .first {
                firsts[folder, default: []] += found
            } else {
                let pictures = found.filter { $0.parent == folder && !tree.isFolder($0) }
                covers[folder] = pictures.first { hidden[$0] == nil }
                let cause = pictures.isEmpty ? "is no picture of this album" : "is hidden"
                if covers[folder] == nil {
                    faults.append("\(line.source): the cover '\(line.value)' \(cause)")
                }
            }
        }
        if folder == top || roots.contains(folder) {
            menu += own.links
        } else {
            faults += own[.link].map {
                "\($0.source): 'link' goes in the top folder's \(FolderSettings.fileName)"
            }
        }
    }
}
