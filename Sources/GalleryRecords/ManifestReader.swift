import GalleryColor

/// Reads saved records: a manifest, an array of records, one record a line, or CSV.
package struct ManifestReader {
    package struct Failure: Error, CustomStringConvertible {
        package let line: Int
        package let reason: String

        package var description: String { "line \(line): \(reason)" }
    }

    private var saved: SavedRecords
    /// The first record that could not be read. It waits, since a newer version would be the better explanation.
    private var failure: Failure?

    package static func records(in text: [UInt8]) throws(Failure) -> SavedRecords {
        try records(in: TextWindow(text))
    }

    /// Only the `wanted` fields are read, if any are named.
    package static func records(in text: TextWindow, wanted: [String]? = nil) throws(Failure) -> SavedRecords
    {
        var text = text
        text.skip { $0 <= UInt8(ascii: " ") }
        text.position = 0
        let saved = SavedRecords(wanted: wanted)
        guard startsLikeJSON(text.bytes) else { return try CSVReader.records(in: text, into: saved) }
        var reader = ManifestReader(saved: saved)
        var json = JSONReader(text)
        do {
            try reader.read(from: &json)
        } catch let error as JSONReader.Malformed {
            reader.failure = json.window.failure(
                at: error.position, "the file is not valid JSON: \(error.reason)")
        } catch {
            reader.failure = error as? Failure
        }
        try json.window.checkAllIsUTF8()
        if let failure = reader.failure { throw failure }
        return reader.saved
    }

    /// Reads a CSV of paths and the words for them, which has no colors.
    package static func captions(in text: [UInt8]) throws(Failure) -> SavedRecords {
        try CSVReader.records(in: TextWindow(text), into: SavedRecords(), areCaptions: true)
    }

    /// Whether a file that starts with this text is one that `analyze` may have written.
    package static func recognizes(_ start: [UInt8]) -> Bool {
        startsLikeJSON(start) || start.starts(with: "path,status,".utf8)
    }

    private static func startsLikeJSON(_ text: [UInt8]) -> Bool {
        text.first { $0 > UInt8(ascii: " ") }.map("{[".utf8.contains) ?? false
    }

    private mutating func read(from json: inout JSONReader) throws {
        while let first = json.peek() {
            try json.window.forget()
            if first == UInt8(ascii: "[") {
                try readRecords(from: &json, named: "")
            } else {
                try readManifestOrRecord(from: &json)
            }
        }
    }

    private mutating func readManifestOrRecord(from json: inout JSONReader) throws {
        let start = json.window.position
        // Reading the images forgets the start.
        var lineOfManifest: Int?
        var hasField = false
        let object = try Self.object(from: &json, wanted: saved.wanted) { json, name in
            hasField = hasField || RecordField.names.contains(name)
            guard name == "images", json.peek() == UInt8(ascii: "[") else { return false }
            lineOfManifest = lineOfManifest ?? json.window.line(at: start)
            try readRecords(from: &json, named: name)
            return true
        }
        if lineOfManifest == nil, hasField { return add(object, at: start, in: json, named: "") }
        let line = lineOfManifest ?? json.window.line(at: start)
        guard let version = try? object["version"].asCount() else {
            throw Failure(
                line: line, reason: "not a gallerybg manifest: 'version' is missing, or is not a number")
        }
        if let problem = GalleryManifest.problem(withVersion: version) {
            throw Failure(line: line, reason: problem)
        }
        guard lineOfManifest != nil else {
            throw Failure(
                line: line, reason: "not a gallerybg manifest: 'images' is missing, or is not a list")
        }
    }

    private mutating func readRecords(from json: inout JSONReader, named name: String) throws {
        var index = 0
        try json.elements { json in
            let isObject = json.peek() == UInt8(ascii: "{")
            try json.window.forget()
            let start = json.window.position
            let fields =
                isObject
                ? try Self.object(from: &json, wanted: saved.wanted) { _, _ in false } : try json.value()
            add(fields, at: start, in: json, named: "\(name)[\(index)]")
            index += 1
        }
    }

    /// An object with the members that are wanted. `readsItself` may take a member instead, and says whether it did.
    private static func object(
        from json: inout JSONReader, wanted: [String]?, readsItself: (inout JSONReader, String) throws -> Bool
    ) throws -> FieldValue {
        var members: [FieldValue.Member] = []
        members.reserveCapacity(8)
        try json.members { json, name in
            guard try !readsItself(&json, name) else { return }
            guard wanted?.contains(name) ?? true || name == "version" else { return try json.skipValue() }
            members.append(FieldValue.Member(name, try json.value()))
        }
        return .object(members)
    }

    private mutating func add(
        _ fields: FieldValue, at position: Int, in json: borrowing JSONReader,
        named name: @autoclosure () -> String
    ) {
        guard failure == nil else { return }
        do {
            try saved.add(fields)
        } catch {
            failure = json.window.failure(at: position, error.explanation(in: name()))
        }
    }
}
