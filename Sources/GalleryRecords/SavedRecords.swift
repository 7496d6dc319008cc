import GalleryColor

/// The records of a manifest, and what else people have typed into it.
package struct SavedRecords {
    /// What people call the fields that they add, in lower case and with only their letters.
    private static let typedNames: [String: String] = [
        "title": "title", "caption": "title", "alt": "alt", "alttext": "alt",
    ]
    private static let hashes: [String] = [Extra.thumbHash.rawValue, Extra.blurHash.rawValue]
    private static let knownNames = RecordField.names.subtracting(typedNames.values)

    package private(set) var records: [ImageRecord] = []
    /// The names of the fields that have a value, but no place in a record.
    package private(set) var unusedFields: Set<String> = []

    package internal(set) var isCSV: Bool = false

    /// The only fields to read, if not all are.
    let wanted: [String]?
    private let fields: [RecordField]

    /// What a background takes: the color, and the hashes that stand in where there is none.
    package static func colorFields(and extras: Set<Extra>) -> [String] {
        ["hex", "rgb", "status"] + hashes + extras.map(\.rawValue)
    }

    init(wanted: [String]? = nil) {
        self.wanted = wanted
        fields = RecordField.all.filter {
            wanted?.contains($0.name) == true && !Self.hashes.contains($0.name)
        }
    }

    mutating func add(_ object: FieldValue) throws(FieldValue.Invalid) {
        guard wanted == nil else { return records.append(try colors(in: object)) }
        var record = try ImageRecord(fields: object)
        guard case .object(let members) = object else { return }
        for member in members where !Self.knownNames.contains(member.name) && member.value != .null {
            let text = member.value.typedText
            let name = Self.typedNames[member.name.lowercased().filter(\.isLetter)]
            if name == "title", record.title?.isEmpty != false { record.title = text ?? record.title }
            if name == "alt", record.alt?.isEmpty != false { record.alt = text ?? record.alt }
            let isUsed = text != nil && name != nil && text == (name == "title" ? record.title : record.alt)
            if !isUsed, text != "" { unusedFields.insert(member.name) }
        }
        // Whoever has emptied the cell of a description that was copied from the file does not want it back.
        if isCSV, record.copiedMark(for: "description") != nil {
            record.metadata.description = record.metadata.description ?? ""
        }
        records.append(record)
    }

    /// The hashes are costly to check and to hold, so they are read only for a record that fails without them.
    private func colors(in object: FieldValue) throws(FieldValue.Invalid) -> ImageRecord {
        if let record = try? ImageRecord(fields: object, among: fields) { return record }
        return try ImageRecord(fields: object)
    }
}

extension ImageRecord {
    /// Whether someone has emptied its title, which is how a picture's own words are kept off a page.
    package var hidesCaption: Bool { title?.oneLine == "" }

    /// What `copied` says of a field, if its text was copied from the file.
    package func copiedMark(for field: String) -> String? {
        copied?.split(separator: " ").first { $0.hasPrefix(field + ":") }.map(String.init)
    }
}
