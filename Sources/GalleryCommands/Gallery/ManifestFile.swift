import GalleryColor
import GalleryImaging

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Reads what `analyze` saved: a manifest, or one record a line.
enum ManifestFile {
    private struct Outline: Decodable {
        let version: Int?
        let path: String?
    }

    /// Whether `path` is meant as a manifest: by its extension, or by its content if that says nothing.
    static func isManifest(_ path: ImagePath) -> Bool {
        let name = path.fileExtension ?? ""
        if ["json", "jsonl", "ndjson"].contains(name) { return FileSystem.kind(of: path) != .folder }
        guard ImageFormat.named(byExtension: name) == nil,
            FileSystem.kind(of: path) == .regular,
            var input = try? TextInput(file: OpenFile(reading: path))
        else { return false }
        return (try? input.next())?.first { $0 > 0x20 } == UInt8(ascii: "{")
    }

    static func records(at path: ImagePath) throws(CommandFailure) -> [ImageRecord] {
        let text = try TextInput.contents(of: path)
        let lineEnd = UInt8(ascii: text.contains(UInt8(ascii: "\n")) ? "\n" : "\r")
        let lines = text.split(separator: lineEnd, omittingEmptySubsequences: false).enumerated()
            .filter { $0.element.contains { $0 > 0x20 } }
        guard let first = lines.first?.element else {
            throw CommandFailure("\(path.forTerminal): the file is empty")
        }
        let outline = try? JSONDecoder().decode(Outline.self, from: Data(first))
        guard outline?.version == nil, outline?.path != nil else {
            return try decode(GalleryManifest.self, from: text[...], place: path.forTerminal).images
        }
        return try lines.map { line throws(CommandFailure) in
            try decode(ImageRecord.self, from: line.element, place: "\(path.forTerminal):\(line.offset + 1)")
        }
    }

    private static func decode<Value: Decodable>(
        _ type: Value.Type, from text: ArraySlice<UInt8>, place: String
    ) throws(CommandFailure) -> Value {
        do {
            // Foundation traps on some text that is not UTF-8, and an editor may have saved a path in Latin-1.
            return try JSONDecoder().decode(type, from: Data(String(decoding: text, as: UTF8.self).utf8))
        } catch {
            throw CommandFailure("\(place): \(explanation(of: error))")
        }
    }

    private static func explanation(of error: any Error) -> String {
        func field(_ keys: [any CodingKey]) -> String {
            let name = keys.map { key in key.intValue.map { "[\($0)]" } ?? "." + key.stringValue }.joined()
                .dropFirst()
            return name.isEmpty ? "the top level" : "'\(name)'"
        }
        switch error as? DecodingError {
        case .keyNotFound(let key, let context):
            return "not a gallerybg manifest: \(field(context.codingPath + [key])) is missing"
        case .typeMismatch(_, let context), .valueNotFound(_, let context):
            return "not a gallerybg manifest: \(field(context.codingPath)) has the wrong type"
        case .dataCorrupted(let context) where !context.codingPath.isEmpty:
            return "\(field(context.codingPath)): \(context.debugDescription)"
        default:
            return "the file is not valid JSON"
        }
    }
}
