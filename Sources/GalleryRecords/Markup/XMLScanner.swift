import GalleryColor

/// Reads the tags of an XML document in order. It expands only the entities that XML itself has, and fetches nothing.
package struct XMLScanner {
    package enum Token {
        case opening(name: String, attributes: [String: String], isEmpty: Bool)
        case closing
        case text(String)
    }

    package struct Malformed: Error {}

    private static let entities: [Substring: Unicode.Scalar] = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'",
    ]

    private var rest: ArraySlice<UInt8>

    package init(_ text: String) { rest = Array(text.utf8)[...] }

    package mutating func next() throws(Malformed) -> Token? {
        while !rest.isEmpty {
            if !skip("<") { return .text(Self.withCharacters(take { $0 != UInt8(ascii: "<") })) }
            if skip("![CDATA[") { return .text(try take(through: "]]>")) }
            if skip("/") {
                _ = try take(through: ">")
                return .closing
            }
            if skip("!--") {
                _ = try take(through: "-->")
            } else if skip("?") {
                _ = try take(through: "?>")
            } else if skip("!") {
                let hasDeclarations = rest.prefix { $0 != UInt8(ascii: ">") }.contains(UInt8(ascii: "["))
                _ = try take(through: hasDeclarations ? "]>" : ">")
            } else {
                return try tag()
            }
        }
        return nil
    }

    private mutating func tag() throws(Malformed) -> Token {
        let tagName = name()
        var attributes: [String: String] = [:]
        while true {
            if skip("/>") { return .opening(name: tagName, attributes: attributes, isEmpty: true) }
            if skip(">") { return .opening(name: tagName, attributes: attributes, isEmpty: false) }
            let key = name()
            guard !key.isEmpty, skip("=") else { throw Malformed() }
            skipSpace()
            guard let quote = ["\"", "'"].first(where: { skip($0) }) else { throw Malformed() }
            attributes[key] = Self.withCharacters(try take(through: quote))
            skipSpace()
        }
    }

    /// Replaces references, such as the numeric ones that editors write for line breaks.
    private static func withCharacters(_ value: String) -> String {
        let parts = value.split(separator: "&", omittingEmptySubsequences: false)
        return parts.dropFirst().reduce(into: String(parts[0])) { text, part in
            let reference = part.prefix { $0 != ";" }
            let isHex = part.hasPrefix("#x")
            let number =
                part.hasPrefix("#") ? UInt32(reference.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10) : nil
            let scalar = number.flatMap(Unicode.Scalar.init) ?? entities[reference]
            text += scalar.map { String($0) + part.dropFirst(reference.count + 1) } ?? "&" + part
        }
    }

    private mutating func name() -> String {
        defer { skipSpace() }
        return take { $0 > 0x20 && !"=/><\"'".utf8.contains($0) }
    }

    private mutating func skipSpace() { rest = rest.drop { $0 <= 0x20 } }

    private mutating func skip(_ text: String) -> Bool {
        guard rest.starts(with: text.utf8) else { return false }
        rest = rest.dropFirst(text.utf8.count)
        return true
    }

    private mutating func take(while belongs: (UInt8) -> Bool) -> String {
        let taken = rest.prefix(while: belongs)
        rest = rest.dropFirst(taken.count)
        return String(decoding: taken, as: UTF8.self)
    }

    private mutating func take(through end: String) throws(Malformed) -> String {
        guard let index = rest.indices.first(where: { rest[$0...].starts(with: end.utf8) }) else {
            throw Malformed()
        }
        defer { rest = rest[(index + end.utf8.count)...] }
        return String(decoding: rest[..<index], as: UTF8.self)
    }
}
