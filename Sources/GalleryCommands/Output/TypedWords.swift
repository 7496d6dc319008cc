import GalleryColor
import GalleryRecords
import GallerySystem

/// The titles and alt texts in a manifest that is about to be replaced.
struct TypedWords {
    private let manifest: ImagePath
    private var unusedFields: Set<String> = []
    /// The records that have some, by the file that each stands for.
    private var records: [ImagePath: [ImageRecord]] = [:]
    /// How many of its titles differ from the picture's own.
    private var overruled: Int = 0
    private var kept: Set<ImagePath> = []

    /// Throws if the file seems to hold such words, but cannot be read.
    init(in manifest: ImagePath?) throws(CommandFailure) {
        self.manifest = manifest ?? ""
        guard let manifest, FileSystem.kind(of: manifest) == .regular, ManifestFile.isManifest(manifest)
        else { return }
        do {
            let saved = try ManifestFile.records(at: manifest)
            unusedFields = saved.unusedFields
            let typed = saved.records.filter {
                $0.title != nil || $0.alt != nil || $0.metadata != ImageMetadata()
            }
            records = Dictionary(grouping: typed) { Self.file(at: $0.path) }
        } catch {
            let text = String(decoding: (try? TextInput.contents(of: manifest)) ?? [], as: UTF8.self)
            let words = text.lowercased().split { !$0.isLetter }
            guard !Set(words).isDisjoint(with: ["title", "caption", "alt"]) else { return }
            throw CommandFailure("\(error); it seems to hold captions, so it was left as it was")
        }
    }

    var isEmpty: Bool { records.isEmpty }

    /// Gives a new record the words of the old one. They win over the picture's own.
    mutating func restore(to record: inout ImageRecord) {
        guard !isEmpty, case let file = Self.file(at: record.path), let matches = records[file] else {
            return
        }
        // A file that is listed twice may have two captions.
        if matches.count > 1 { records[file]?.removeFirst() } else { kept.insert(file) }
        for field in RecordField.metadata where ![nil, field.value(record)].contains(field.value(matches[0]))
        {
            unusedFields.insert(field.name)
        }
        if let typed = matches[0].title, let own = record.title, typed != own { overruled += 1 }
        record.title = matches[0].title ?? record.title
        record.alt = matches[0].alt ?? record.alt
    }

    /// Says what the new manifest does not have, with the words themselves, since nothing else holds them now.
    func reportLosses(to console: Console) {
        let lost = records.filter { !kept.contains($0.key) }.values.joined()
        for record in lost.sorted(by: { $0.path.description < $1.path.description }) {
            let words = [record.title, record.alt].compactMap { $0 }.filter { !$0.isEmpty }
            guard !words.isEmpty else { continue }
            console.report(
                "\(manifest): warning: dropped the words for \(record.path): '\(words.joined(separator: "', '"))'"
            )
        }
        if overruled > 0 {
            console.report(
                "\(manifest): kept the titles in it that differ from the pictures' own (titles: \(overruled))"
            )
        }
        for name in unusedFields.sorted() {
            console.report(
                "\(manifest): warning: dropped what the field '\(name)' held; only title and alt are kept")
        }
    }

    /// One name for a file, however its folder was spelled.
    private static func file(at path: ImagePath) -> ImagePath {
        (try? FileSystem.resolved(path.folder.appending(".")))?.appending(path.name) ?? path
    }
}
