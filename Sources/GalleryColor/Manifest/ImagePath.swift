/// A file's path as the system sees it: bytes, which need not be UTF-8.
public struct ImagePath: Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    /// The bytes of the path, without a terminator.
    public let bytes: [UInt8]

    /// Creates a path from its bytes.
    public init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

    /// Creates a path from text.
    public init(_ text: String) { self.init(bytes: text.utf8) }

    /// Creates a path from a literal.
    public init(stringLiteral text: String) { self.init(text) }

    /// The path as text, with U+FFFD in place of bytes that are not UTF-8.
    public var description: String { String(decoding: bytes, as: UTF8.self) }

    /// The bytes in hexadecimal if they are not valid UTF-8, and otherwise nil.
    package var hexUnlessText: String? { description.utf8.elementsEqual(bytes) ? nil : Hex.text(bytes) }

    /// The stand-in path for an image that has none, such as one in memory.
    package static let unnamed: ImagePath = "-"

    package static let separator = UInt8(ascii: "/")

    /// The part after the last slash.
    package var name: ImagePath {
        ImagePath(bytes: bytes[(bytes.lastIndex(of: Self.separator).map { $0 + 1 } ?? 0)...])
    }

    /// The part up to and including the last slash, which is empty for a bare name.
    package var folder: ImagePath { ImagePath(bytes: bytes.dropLast(name.bytes.count)) }

    /// What follows the name's last dot, in lower case.
    package var fileExtension: String? {
        let name = name.bytes
        guard let dot = name.lastIndex(of: UInt8(ascii: ".")), dot > 0 else { return nil }
        return String(decoding: name[(dot + 1)...], as: UTF8.self).lowercased()
    }

    /// Resolves `other` against this folder. An absolute path stays as it is.
    package func appending(_ other: ImagePath) -> ImagePath {
        guard !bytes.isEmpty, other.bytes.first != Self.separator else { return other }
        return ImagePath(bytes: bytes + (bytes.last == Self.separator ? [] : [Self.separator]) + other.bytes)
    }

    /// The components of an absolute path, with `.` and `..` resolved as in a URL.
    package var parts: [ArraySlice<UInt8>] {
        bytes.split(separator: Self.separator).reduce(into: []) { names, name in
            if name.elementsEqual("..".utf8) {
                _ = names.popLast()
            } else if !name.elementsEqual(".".utf8) {
                names.append(name)
            }
        }
    }

    /// The path for use in a URL, with all but slashes and unreserved characters percent-encoded.
    package var forURL: String {
        bytes.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain =
                character.isASCII && (character.isLetter || character.isNumber || "/-._~".contains(character))
            return isPlain ? String(character) : "%" + Hex.text([byte]).uppercased()
        }.joined()
    }
}
