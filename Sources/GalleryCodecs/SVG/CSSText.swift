import GalleryColor

/// As much of CSS's syntax as it takes to find rules, declarations and functions.
enum CSSText {
    struct Declaration {
        let name: String
        var value: String
        var isImportant: Bool = false

        var text: String { "\(name):\(value)\(isImportant ? "!important" : "")" }
    }

    /// What stands before a pair of brackets, and what is inside them.
    typealias Block = (lead: Substring, inside: Substring)

    static func withoutComments(_ text: String) -> String {
        var kept: [UInt8] = []
        var quote: UInt8?
        var rest = Array(text.utf8)[...]
        while let byte = rest.popFirst() {
            if quote == nil, byte == UInt8(ascii: "/"), rest.first == UInt8(ascii: "*") {
                rest.removeFirst()
                while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest.removeFirst() }
                rest = rest.dropFirst(2)
                continue
            }
            quote = Self.quote(after: byte, in: quote)
            kept.append(byte)
        }
        return String(decoding: kept, as: UTF8.self)
    }

    /// Splits `text` at the separators that are outside all brackets and quotes.
    static func parts(of text: Substring, between separators: String) -> [Substring] {
        var parts: [Substring] = []
        var start = text.startIndex
        for place in outerPlaces(of: separators, in: text) {
            parts.append(text[start..<place])
            start = text.utf8.index(after: place)
        }
        return parts + [text[start...]]
    }

    /// The outermost blocks in `brackets`, such as "{}", and the text after them. The last may be unclosed.
    static func blocks(in text: Substring, brackets: String) -> (blocks: [Block], rest: Substring) {
        var parts = parts(of: text, between: brackets)[...]
        var blocks: [Block] = []
        while parts.count > 1 { blocks.append((parts.removeFirst(), parts.removeFirst())) }
        return (blocks, parts.first ?? "")
    }

    static func declarations(in text: Substring) throws(ImageError) -> [Declaration] {
        guard outerPlaces(of: "{", in: text).isEmpty else { throw .notDrawn("nested CSS rules") }
        let statements = parts(of: text, between: ";")
        for statement in statements { try DrawingSource.checkLength(of: statement) }
        return statements.compactMap { part in
            guard let colon = part.firstIndex(of: ":") else { return nil }
            let name = part[..<colon].trimmed
            let value = parts(of: part[part.index(after: colon)...], between: "!")
            // Only the names of variables keep their case.
            return Declaration(
                name: name.hasPrefix("--") ? name : name.lowercased(), value: value[0].trimmed,
                isImportant: value.count > 1)
        }
    }

    /// Where `marks` occur outside brackets and quotes. An outermost block's own brackets count as outside.
    private static func outerPlaces(of marks: String, in text: Substring) -> [String.Index] {
        var places: [String.Index] = []
        var depth = 0
        var quote: UInt8?
        for (place, byte) in zip(text.utf8.indices, text.utf8) {
            quote = Self.quote(after: byte, in: quote)
            guard quote == nil else { continue }
            if ")]}".utf8.contains(byte) {
                // A stray closing bracket closes nothing.
                guard depth > 0 else { continue }
                depth -= 1
            }
            if depth == 0, marks.utf8.contains(byte) { places.append(place) }
            if "([{".utf8.contains(byte) { depth += 1 }
        }
        return places
    }

    /// The quote that is open after a byte. The end of a line ends a string too.
    private static func quote(after byte: UInt8, in open: UInt8?) -> UInt8? {
        guard let open else { return "\"'".utf8.contains(byte) ? byte : nil }
        return byte == open || byte == UInt8(ascii: "\n") ? nil : open
    }
}
