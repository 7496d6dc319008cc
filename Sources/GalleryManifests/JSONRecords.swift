import GalleryColor

#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// Reads saved records from JSON: a manifest, an array of records, a record, or one of these on each line.
struct JSONRecords {
    /// One JSON value at the top of a file.
    private enum Document: Decodable {
        case record(FieldValue)
        /// Each part is nil if it is missing, or has another type.
        case manifest(version: Int?, images: [Object]?)

        init(from decoder: any Decoder) throws {
            let fields = try decoder.container(keyedBy: FieldKey.self)
            let hasImages =
                fields.contains("images") && (try? fields.nestedUnkeyedContainer(forKey: "images")) != nil
            if !hasImages, RecordField.all.contains(where: { fields.contains(FieldKey($0.name)) }) {
                self = .record(try Object(fields, wanted: decoder.wanted).fields)
            } else {
                let images = hasImages ? try fields.decode([Object].self, forKey: "images") : nil
                self = .manifest(version: try? fields.decode(Int.self, forKey: "version"), images: images)
            }
        }
    }

    /// The wanted members of a record. `fields` is null if the JSON value is not an object.
    private struct Object: Decodable {
        let fields: FieldValue

        init(from decoder: any Decoder) throws {
            try self.init(try? decoder.container(keyedBy: FieldKey.self), wanted: decoder.wanted)
        }

        init(_ container: KeyedDecodingContainer<FieldKey>?, wanted: [String]?) throws {
            fields =
                try container.map {
                    try FieldValue(members: wanted?.map { FieldKey($0) } ?? $0.allKeys, of: $0)
                } ?? .null
        }
    }

    private static let notJSON: String = "the file is not valid JSON"

    private let decoder = JSONDecoder()
    private var saved: SavedRecords

    static func read(_ text: UnsafeBufferPointer<UInt8>, into saved: SavedRecords) throws(SavedRecords
        .Failure) -> SavedRecords
    {
        var reader = JSONRecords(saved: saved)
        reader.decoder.userInfo[.wanted] = saved.wanted
        let values = values(in: text)
        for range in values {
            do {
                try reader.read(Data(UnsafeBufferPointer(rebasing: text[range])))
            } catch {
                // A missing comma splits a manifest too. The fault's line is then unknown, so none is given.
                let mayBeSplit = range == values[0] && error.reason == notJSON
                let line = values.count == 1 || mayBeSplit ? nil : text.line(at: range.lowerBound)
                throw SavedRecords.Failure(error.reason, line: line)
            }
        }
        return reader.saved
    }

    /// Splits the text into top-level values, since `JSONDecoder` takes one at a time. A new value starts
    /// where a line ends in a bracket and the next starts with one: inside a value, a comma would be there.
    private static func values(in text: UnsafeBufferPointer<UInt8>) -> [Range<Int>] {
        var starts: [Int] = []
        var mayStart = true
        for line in text.split(whereSeparator: \.endsLine) {
            guard let first = line.firstIndex(where: \.isVisible), let last = line.last(where: \.isVisible)
            else { continue }
            if starts.isEmpty || (mayStart && "{[".utf8.contains(line[first])) { starts.append(first) }
            mayStart = "}]".utf8.contains(last)
        }
        return zip(starts, starts.dropFirst() + [text.count]).map { $0..<$1 }
    }

    private mutating func read(_ json: Data) throws(SavedRecords.Failure) {
        guard json.first != UInt8(ascii: "[") else {
            return try add(decode([Object].self, from: json), named: "")
        }
        switch try decode(Document.self, from: json) {
        case .record(let fields):
            try saved.add(fields, named: "")
        case .manifest(let version, let images):
            guard let version else {
                throw .init("not a gallerybg manifest: 'version' is missing, or is not a number")
            }
            if let problem = GalleryManifest.problem(withVersion: version) { throw .init(problem) }
            guard let images else {
                throw .init("not a gallerybg manifest: 'images' is missing, or is not a list")
            }
            try add(images, named: "images")
        }
    }

    private mutating func add(_ objects: [Object], named name: String) throws(SavedRecords.Failure) {
        for (index, object) in objects.enumerated() {
            try saved.add(object.fields, named: "\(name)[\(index)]")
        }
    }

    private func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws(SavedRecords.Failure)
        -> Value
    {
        do { return try decoder.decode(type, from: json) } catch { throw .init(Self.notJSON) }
    }
}

extension FieldValue {
    /// Nil unless the bytes are JSON.
    package init?(json: some Sequence<UInt8>) {
        guard let value = try? JSONDecoder().decode(FieldValue.self, from: Data(json)) else { return nil }
        self = value
    }
}

extension CodingUserInfoKey {
    // This initializer never returns nil.
    fileprivate static let wanted = CodingUserInfoKey(rawValue: "wanted")!
}

extension Decoder {
    /// The only fields of a record to read, if not all are.
    fileprivate var wanted: [String]? { userInfo[.wanted] as? [String] }
}
