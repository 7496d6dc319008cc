import GalleryColor

/// Reads JSON, and says where it goes wrong. It forgives a comma after the last element, which editing leaves.
///
/// Foundation's reader would double the start-up time, and gives no positions.
package struct JSONReader {
    package struct Malformed: Error {
        /// In the window.
        package let position: Int
        package let reason: String
    }

    /// Deeper values would use up the stack.
    private static let deepest: Int = 200
    private static let escapes: [UInt8: UInt16] = [
        0x22: 0x22, 0x5c: 0x5c, 0x2f: 0x2f, 0x62: 0x08, 0x66: 0x0c, 0x6e: 0x0a, 0x72: 0x0d, 0x74: 0x09,
    ]

    var window: TextWindow
    private var depth: Int = 0

    package init(_ bytes: [UInt8]) { window = TextWindow(bytes) }

    init(_ window: TextWindow) { self.window = window }

    /// The next byte that is not white space, or nil at the end.
    @inline(__always)
    package mutating func peek() -> UInt8? {
        window.skip { $0 <= 0x20 }
        return window.current()
    }

    /// Passes over a value, and checks only its structure.
    mutating func skipValue() throws {
        switch peek() {
        case UInt8(ascii: "\""):
            window.position += 1
            while try passPlainText().isInterrupted { _ = try escape() }
        case UInt8(ascii: "["): try elements { try $0.skipValue() }
        case UInt8(ascii: "{"): try members { reader, _ in try reader.skipValue() }
        default: guard !window.skip(while: Self.isInWord).isEmpty else { throw expected("a value") }
        }
    }

    package mutating func value() throws -> FieldValue {
        switch peek() {
        case UInt8(ascii: "\""):
            return .text(try text())
        case UInt8(ascii: "["):
            var values: [FieldValue] = []
            try elements { values.append(try $0.value()) }
            return .list(values)
        case UInt8(ascii: "{"):
            var found: [FieldValue.Member] = []
            try members { reader, name in found.append(FieldValue.Member(name, try reader.value())) }
            return .object(found)
        default:
            return try word()
        }
    }

    /// Reads an array, calling `body` to read each element.
    package mutating func elements(_ body: (inout JSONReader) throws -> Void) throws {
        try items(from: "[", to: "]", body)
    }

    /// Reads an object, calling `body` to read each member's value.
    package mutating func members(_ body: (inout JSONReader, _ name: String) throws -> Void) throws {
        try items(from: "{", to: "}") { reader in
            let name = try reader.text()
            guard reader.skip(":") else { throw reader.expected("a colon") }
            try body(&reader, name)
        }
    }

    private mutating func items(
        from opening: Unicode.Scalar, to closing: Unicode.Scalar, _ body: (inout JSONReader) throws -> Void
    ) throws {
        guard skip(opening) else { throw expected("'\(opening)'") }
        depth += 1
        defer { depth -= 1 }
        guard depth <= Self.deepest else {
            throw Malformed(position: window.position, reason: "it is nested too deeply")
        }
        while !skip(closing) {
            try body(&self)
            guard skip(",") || peek() == UInt8(ascii: closing) else {
                throw expected("a comma or '\(closing)'")
            }
        }
    }

    @inline(__always)
    private mutating func skip(_ mark: Unicode.Scalar) -> Bool {
        guard peek() == UInt8(ascii: mark) else { return false }
        window.position += 1
        return true
    }

    private mutating func text() throws(Malformed) -> String {
        guard skip("\"") else { throw expected("text in straight double quotes") }
        var part = try passPlainText()
        var text = window.text(in: part.range)
        while part.isInterrupted {
            // Escapes in a row are taken together, since two may be the halves of one character.
            var units: [UInt16] = []
            while window.current() == UInt8(ascii: "\\") { units.append(try escape()) }
            part = try passPlainText()
            text += String(decoding: units, as: UTF16.self) + window.text(in: part.range)
        }
        return text
    }

    /// Moves up to the next escape, or past the closing quote.
    private mutating func passPlainText() throws(Malformed) -> (range: Range<Int>, isInterrupted: Bool) {
        let range = window.skip { $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
        guard window.current() ?? 0 >= 0x20 else { throw expected("a closing quote") }
        return (range, !window.skip(UInt8(ascii: "\"")))
    }

    private mutating func escape() throws(Malformed) -> UInt16 {
        window.load(6)
        let rest = window.bytes[(window.position + 1)...]
        if let unit = rest.first.flatMap({ Self.escapes[$0] }) {
            window.position += 2
            return unit
        }
        guard rest.first == UInt8(ascii: "u"), let pair = Hex.bytes(rest.dropFirst().prefix(4)),
            pair.count == 2
        else {
            throw Malformed(position: window.position, reason: "a backslash must be doubled")
        }
        window.position += 6
        return UInt16(pair[0]) << 8 | UInt16(pair[1])
    }

    private static func isInWord(_ byte: UInt8) -> Bool {
        byte > 0x20 && byte != UInt8(ascii: ",") && byte | 0x20 != UInt8(ascii: "}")
    }

    /// A number, true, false or null.
    private mutating func word() throws(Malformed) -> FieldValue {
        let range = window.skip(while: Self.isInWord)
        if let number = window.decimal(in: range) { return .number(number) }
        let word = window.text(in: range.prefix(400))
        if word == "null" { return .null }
        if let flag = Bool(word) { return .flag(flag) }
        let isDecimal =
            range.count <= 400
            && word.utf8.allSatisfy { $0 <= UInt8(ascii: "9") || $0 | 0x20 == UInt8(ascii: "e") }
        if isDecimal, let number = Double(word), number.isFinite { return .number(number) }
        window.position = range.lowerBound
        throw expected("a value")
    }

    private func expected(_ what: String) -> Malformed {
        Malformed(
            position: window.position,
            reason: window.position < window.bytes.count ? "expected \(what)" : "it ends too soon")
    }
}
