import GalleryColor
import GalleryManifests
import GalleryRecords
import GallerySystem

/// The titles, descriptions and alt texts that someone typed into a manifest that is about to be replaced.
package struct TypedWords {
    /// The size and color by which a renamed picture is recognized.
    private struct Appearance: Hashable {
        let size: [Int?]
        let color: SRGBColor?

        init(of record: ImageRecord) {
            size = [record.width, record.height]
            color = record.color
        }
    }

    /// In CSV, marks the empty title of a file that has no caption, so that it does not count as typed.
    private static let noTitleMark: String = "title:none"

    /// The fields that hold typed text in some record.
    package private(set) var fields: Set<WordField> = []
    /// Whether some record says what was copied from its file.
    package private(set) var hasMarks: Bool = false

    private let manifest: ImagePath
    private let isCSV: Bool
    private let readsMetadata: Bool
    private var unusedFields: Set<String> = []
    /// The old records that have typed text or metadata, by their file's path.
    private var records: [ImagePath: [ImageRecord]] = [:]
    /// The files of old records that no longer exist, by their size and color.
    private var missing: [Appearance: [ImagePath]] = [:]
    /// The hashes of the files' own titles and descriptions that an empty title hides.
    private var hiddenMarks: Set<String> = []
    /// How many typed titles differ from the picture's own.
    private var overruled: Int = 0
    private var kept: Set<ImagePath> = []

    /// Throws if the manifest seems to hold captions, but cannot be read. The flags describe the new one.
    package init(in manifest: ImagePath, isCSV: Bool, readsMetadata: Bool) throws(GalleryFailure) {
        self.manifest = manifest
        self.isCSV = isCSV
        self.readsMetadata = readsMetadata
        guard FileSystem.kind(of: manifest) == .regular, manifest.isManifest else { return }
        let saved: SavedRecords
        do {
            saved = try SavedRecords(file: manifest)
        } catch {
            // The encoding may be the fault. Without its zero bytes, UTF-16 can be searched like ASCII.
            let bytes = (try? OpenFile(reading: manifest).readAll()) ?? []
            let text = String(decoding: bytes.filter { $0 != 0 }, as: UTF8.self)
            let words = text.lowercased().split { !$0.isLetter }
            guard !Set(words).isDisjoint(with: ["title", "caption", "alt", "description"]) else { return }
            throw GalleryFailure("\(error); it seems to hold captions, so it was left as it was")
        }
        unusedFields = saved.unusedFields
        for var record in saved.records.map(\.withOnlyTypedWords) {
            if record.title?.trimmed == "" { record.title = "" }
            if record.title == "", WordField.title.mark(in: record) == Self.noTitleMark { record.title = nil }
            if record.title == "" {
                let marks = [WordField.title, .description].compactMap { $0.mark(in: record) }
                hiddenMarks.formUnion(marks.filter { $0 != WordField.title.mark(of: "") })
            }
            let typed = record.fieldsWithWords
            guard !typed.isEmpty || record.metadata != ImageMetadata() || record.copied != nil else {
                continue
            }
            hasMarks = hasMarks || record.copied != nil
            let file = FileSystem.resolvingFolder(of: record.path)
            fields.formUnion(typed)
            records[file, default: []].append(record)
            if record.width != nil, FileSystem.kind(of: file) == nil {
                missing[Appearance(of: record), default: []].append(file)
            }
        }
    }

    /// The files that have typed text or a hidden caption, in no particular order.
    package var filesWithWords: [ImagePath] {
        records.values.joined().filter { !$0.fieldsWithWords.isEmpty }.map(\.path)
    }

    /// Gives a new record the old one's typed text, which wins over the file's, and marks the rest as copied.
    package mutating func restore(to record: inout ImageRecord) {
        let old = takeOldRecord(for: record)
        let own = record
        let marks = WordField.allCases.compactMap { mark(for: $0, of: own, after: old) }
        record.copied = marks.isEmpty ? nil : marks.joined(separator: " ")
        for field in WordField.allCases {
            record[keyPath: field.path] = old?[keyPath: field.path] ?? own[keyPath: field.path]
        }
        // A hidden caption stays hidden, in whichever file it turns up.
        let newMarks = Set(marks).subtracting(
            WordField.allCases.compactMap { field in old.flatMap(field.mark(in:)) })
        if old?.title == nil, !hiddenMarks.isDisjoint(with: newMarks) { record.title = "" }
        guard let old else { return }
        if let typed = old.title, let title = own.title, typed != title { overruled += 1 }
        for field in RecordField.metadata where ![nil, field.value(record)].contains(field.value(old)) {
            unusedFields.insert(field.name)
        }
    }

    /// Warnings of what the new manifest drops. They quote the text, since nothing else holds it any more.
    package var losses: [Notice] {
        var lines: [String] = []
        let lost = records.filter { !kept.contains($0.key) }.values.joined()
        for record in lost.sorted(by: { $0.path.description < $1.path.description }) {
            let words = WordField.allCases.compactMap { record[keyPath: $0.path] }.filter { !$0.isEmpty }
            if record.title == "", !isCSV || record.copied != nil {
                lines.append(
                    "\(manifest): warning: dropped the empty title that hid the caption of \(record.path)")
            }
            guard !words.isEmpty else { continue }
            lines.append(
                "\(manifest): warning: dropped the words for \(record.path): '\(words.joined(separator: "', '"))'"
            )
        }
        if overruled > 0 {
            lines.append(
                "\(manifest): kept the titles in it that differ from the pictures' own (titles: \(overruled))"
            )
        }
        for name in unusedFields.sorted() {
            lines.append(
                "\(manifest): warning: dropped what the field '\(name)' held; only title, description and alt are kept"
            )
        }
        return lines.map(Notice.remark)
    }

    private func mark(for field: WordField, of own: ImageRecord, after old: ImageRecord?) -> String? {
        if let text = own[keyPath: field.path] { return field.mark(of: text) }
        let oldMark = old.flatMap(field.mark(in:))
        if old?[keyPath: field.path] != nil { return oldMark }
        guard isCSV, field == .title else { return nil }
        // CSV cannot omit a title. If the file's caption should show, the empty cell is marked as copied.
        if readsMetadata { return own.metadata.description == nil ? Self.noTitleMark : field.mark(of: "") }
        return oldMark == nil || oldMark == Self.noTitleMark ? oldMark : field.mark(of: "")
    }

    /// Finds a picture's old record, even after a rename, so that a hidden caption stays hidden.
    private mutating func takeOldRecord(for record: ImageRecord) -> ImageRecord? {
        guard !records.isEmpty else { return nil }
        var file = FileSystem.resolvingFolder(of: record.path)
        if records[file] == nil, let alike = missing[Appearance(of: record)] {
            file = alike.first { $0.name == file.name } ?? (alike.count == 1 ? alike[0] : file)
        }
        guard let matches = records[file] else { return nil }
        // A file that is listed twice may have two captions.
        if matches.count > 1 { records[file]?.removeFirst() } else { kept.insert(file) }
        return matches[0]
    }
}
