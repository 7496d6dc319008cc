import GalleryColor
import GalleryRecords

/// The records of a manifest, and what else people have typed into it.
package struct SavedRecords {
    /// Why a manifest's text cannot be read.
    package struct Failure: Error, CustomStringConvertible {
        let reason: String
        let line: Int?

        init(_ reason: String, line: Int? = nil) {
            self.reason = reason
            self.line = line
        }

        package var description: String { (line.map { "line \($0): " } ?? "") + reason }
    }

    private static let hashes: [String] = [Extra.thumbHash.rawValue, Extra.blurHash.rawValue]
    private static let knownNames = RecordField.names.subtracting(RecordField.authored.map(\.name))

    package private(set) var records: [ImageRecord] = []
    /// The names of the fields that have a value, but no place in a record.
    package private(set) var unusedFields: Set<String> = []

    package internal(set) var isCSV: Bool = false

    /// The only fields to read, if not all are.
    let wanted: [String]?
    private let fields: [RecordField]

    /// The fields that a background needs: the color, and ThumbHash and BlurHash as fallbacks for it.
    package static func colorFields(and extras: Set<Extra>) -> [String] {
        ["hex", "rgb", "status"] + hashes + extras.map(\.rawValue)
    }

    /// Reads a manifest in JSON or CSV, or a CSV of captions. If `wanted` is given, it reads only those.
    package init(file: ImagePath, wanted: [String]? = nil, areCaptions: Bool = false) throws(TextFile.Failure)
    {
        let text = try TextFile.contents(of: file)
        do { try self.init(text: text, wanted: wanted, areCaptions: areCaptions) } catch {
            throw TextFile.Failure(file, error.description)
        }
    }

    package init(text: consuming String, wanted: [String]? = nil, areCaptions: Bool = false) throws(Failure) {
        // A failed export must not pass for a gallery with no pages, or for captions that hide nothing.
        guard let first = text.utf8.first(where: \.isVisible) else { throw Failure("the file is empty") }
        let isJSON = !areCaptions && "{[".utf8.contains(first)
        let empty = SavedRecords(wanted: wanted)
        let outcome = text.withUTF8 { bytes in
            Result { () throws(Failure) in
                try isJSON
                    ? JSONRecords.read(bytes, into: empty)
                    : CSVRecords.read(bytes, into: empty, areCaptions: areCaptions)
            }
        }
        self = try outcome.get()
    }

    private init(wanted: [String]?) {
        self.wanted = wanted
        fields = RecordField.all.filter {
            wanted?.contains($0.name) == true && !Self.hashes.contains($0.name)
        }
    }

    /// Adds a record. `name` says where it is, such as `images[3]`, for an error's message.
    mutating func add(_ object: FieldValue, named name: @autoclosure () -> String) throws(Failure) {
        do {
            records.append(wanted == nil ? try whole(object) : try colors(in: object))
        } catch {
            throw Failure(error.explanation(in: name()))
        }
    }

    private mutating func whole(_ object: FieldValue) throws(FieldValue.Invalid) -> ImageRecord {
        var record = try ImageRecord(fields: object)
        for member in object.members where !Self.knownNames.contains(member.name) && member.value != .null {
            let text = member.value.typedText
            let isUsed =
                text != nil
                && text == RecordField.authoredPath(calledBy: member.name).flatMap { record[keyPath: $0] }
            if !isUsed, text != "" { unusedFields.insert(member.name) }
        }
        // Whoever has emptied the cell of a description that was copied from the file does not want it back.
        if isCSV, record.copiedMark(for: "description") != nil {
            record.metadata.description = record.metadata.description ?? ""
        }
        return record
    }

    /// Reads the wanted fields. ThumbHash and BlurHash are costly to check and to hold, so they are read only
    /// for a record that fails without them.
    private func colors(in object: FieldValue) throws(FieldValue.Invalid) -> ImageRecord {
        if let record = try? ImageRecord(fields: object, among: fields) { return record }
        return try ImageRecord(fields: object)
    }
}

extension ImageRecord {
    /// Whether someone has emptied the title, which is how a picture's own caption is kept off a page.
    package var hidesCaption: Bool { title?.oneLine == "" }

    /// The field's entry in `copied` (its name and a hash), if its text was copied from the file.
    package func copiedMark(for field: String) -> String? {
        copied?.split(separator: " ").first { $0.hasPrefix(field + ":") }.map(String.init)
    }
}
