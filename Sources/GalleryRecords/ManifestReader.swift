import GalleryColor

/// Reads saved records: a manifest, an array of records, one record a line, or CSV.
package struct ManifestReader {
    package struct Failure: Error, CustomStringConvertible {
        package let line: Int
        package let reason: String

        package var description: String { "line \(line): \(reason)" }
    }

    private let text: [UInt8]
    private var records: [ImageRecord] = []
    /// The first record that could not be read. It waits, since a newer version would be the better explanation.
    private var failure: Failure?

    package static func records(in text: [UInt8]) throws(Failure) -> [ImageRecord] {
        guard startsLikeJSON(text) else { return try CSVReader.records(in: text) }
        var reader = ManifestReader(text: text)
        do {
            try reader.readJSON()
        } catch let error as JSONReader.Malformed {
            throw reader.failure(at: error.position, "the file is not valid JSON: \(error.reason)")
        } catch {
            reader.failure = error as? Failure
        }
        if let failure = reader.failure { throw failure }
        return reader.records
    }

    /// Whether a file that starts with this text is one that `analyze` may have written.
    package static func recognizes(_ start: [UInt8]) -> Bool {
        startsLikeJSON(start) || start.starts(with: "path,status,".utf8)
    }

    private static func startsLikeJSON(_ text: [UInt8]) -> Bool {
        text.first { $0 > UInt8(ascii: " ") }.map("{[".utf8.contains) ?? false
    }

    private mutating func readJSON() throws {
        var json = JSONReader(text)
        while let first = json.peek() {
            if first == UInt8(ascii: "[") {
                try readRecords(from: &json, named: "")
            } else {
                try readManifestOrRecord(from: &json)
            }
        }
    }

    private mutating func readManifestOrRecord(from json: inout JSONReader) throws {
        let start = json.position
        var members: [FieldValue.Member] = []
        var hasImages = false
        try json.members { json, name in
            if name == "images", json.peek() == UInt8(ascii: "[") {
                hasImages = true
                try readRecords(from: &json, named: name)
            } else {
                members.append(FieldValue.Member(name, try json.value()))
            }
        }
        let object = FieldValue.object(members)
        let isRecord =
            !hasImages && members.contains { member in RecordField.all.contains { $0.name == member.name } }
        guard !isRecord else { return add(object, at: start, named: "") }
        guard let version = try? object["version"].asCount() else {
            throw failure(at: start, "not a gallerybg manifest: 'version' is missing, or is not a number")
        }
        if let problem = GalleryManifest.problem(withVersion: version) { throw failure(at: start, problem) }
        guard hasImages else {
            throw failure(at: start, "not a gallerybg manifest: 'images' is missing, or is not a list")
        }
    }

    private mutating func readRecords(from json: inout JSONReader, named name: String) throws {
        var index = 0
        try json.elements { json in
            _ = json.peek()
            let start = json.position
            add(try json.value(), at: start, named: "\(name)[\(index)]")
            index += 1
        }
    }

    private mutating func add(_ fields: FieldValue, at position: Int, named name: String) {
        guard failure == nil else { return }
        do {
            records.append(try ImageRecord(fields: fields))
        } catch {
            failure = failure(at: position, error.explanation(in: name))
        }
    }

    private func failure(at position: Int, _ reason: String) -> Failure {
        let lineEnd = UInt8(ascii: text.contains(UInt8(ascii: "\n")) ? "\n" : "\r")
        return Failure(line: 1 + text[..<position].count { $0 == lineEnd }, reason: reason)
    }
}
