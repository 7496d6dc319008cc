import GalleryColor

/// Reads JSON, and says where it goes wrong. It forgives a comma after the last element, which editing leaves.
///
/// Foundation's reader would double the start-up time, and gives no positions.
package struct JSONReader {
    package struct Malformed: Error {
        /// In bytes, from the start of the text.
        package let position: Int
        package let reason: String
    }

    /// Deeper values would use up the stack.
    private static let deepest: Int = 200
    private static let escapes: [UInt8: UInt16] = [
        0x22: 0x22, 0x5c: 0x5c, 0x2f: 0x2f, 0x62: 0x08, 0x66: 0x0c, 0x6e: 0x0a, 0x72: 0x0d, 0x74: 0x09,
    ]

    private let bytes: [UInt8]
    private var depth: Int = 0
    package private(set) var position: Int = 0

    package init(_ bytes: [UInt8]) { self.bytes = bytes }

    /// The next byte that is not white space, or nil at the end.
    package mutating func peek() -> UInt8? {
        while position < bytes.count, bytes[position] <= 0x20 { position += 1 }
        return position < bytes.count ? bytes[position] : nil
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
            throw Malformed(position: position, reason: "it is nested too deeply")
        }
        while !skip(closing) {
            try body(&self)
            guard skip(",") || peek() == UInt8(ascii: closing) else {
                throw expected("a comma or '\(closing)'")
            }
        }
    }

    private mutating func skip(_ mark: Unicode.Scalar) -> Bool {
        guard peek() == UInt8(ascii: mark) else { return false }
        position += 1
        return true
    }

    private mutating func text() throws(Malformed) -> String {
        guard skip("\"") else { throw expected("text in straight double quotes") }
        var text = ""
        while true {
            let start = position
            while position < bytes.count, bytes[position] >= 0x20, bytes[position] != UInt8(ascii: "\""),
                bytes[position] != UInt8(ascii: "\\")
            { position += 1 }
            text += String(decoding: bytes[start..<position], as: UTF8.self)
            guard position < bytes.count, bytes[position] >= 0x20 else { throw expected("a closing quote") }
            if skip("\"") { return text }
            // Escapes in a row are taken together, since two may be the halves of one character.
            var units: [UInt16] = []
            while position < bytes.count, bytes[position] == UInt8(ascii: "\\") { units.append(try escape()) }
            text += String(decoding: units, as: UTF16.self)
        }
    }

    private mutating func escape() throws(Malformed) -> UInt16 {
        let rest = bytes[(position + 1)...]
        if let unit = rest.first.flatMap({ Self.escapes[$0] }) {
            position += 2
            return unit
        }
        guard rest.first == UInt8(ascii: "u"), let pair = Hex.bytes(rest.dropFirst().prefix(4)),
            pair.count == 2
        else {
            throw Malformed(position: position, reason: "a backslash must be doubled")
        }
        position += 6
        return UInt16(pair[0]) << 8 | UInt16(pair[1])
    }

    /// A number, true, false or null.
    private mutating func word() throws(Malformed) -> FieldValue {
        let letters = bytes[position...].prefix {
            $0 > 0x20 && $0 != UInt8(ascii: ",") && $0 | 0x20 != UInt8(ascii: "}")
        }
        let word = String(decoding: letters.prefix(400), as: UTF8.self)
        let value: FieldValue
        switch word {
        case "null": value = .null
        case "true", "false": value = .flag(word == "true")
        default:
            let isDecimal =
                letters.count <= 400
                && letters.allSatisfy { $0 <= UInt8(ascii: "9") || $0 | 0x20 == UInt8(ascii: "e") }
            guard isDecimal, let number = Double(word), number.isFinite else { throw expected("a value") }
            value = .number(number)
        }
        position += letters.count
        return value
    }

    private func expected(_ what: String) -> Malformed {
        Malformed(
            position: position, reason: position < bytes.count ? "expected \(what)" : "it ends too soon")
    }
}
