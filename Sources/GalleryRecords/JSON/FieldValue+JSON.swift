import GalleryColor

extension FieldValue {
    /// The capacity to reserve, which is enough for a record with no extra fields.
    private static let usualBytes: Int = 256

    /// The value as JSON on one line.
    package var json: String {
        // Appending to an array costs a fraction of what it does to a string.
        var bytes: [UInt8] = []
        bytes.reserveCapacity(Self.usualBytes)
        write(to: &bytes)
        return String(decoding: bytes, as: UTF8.self)
    }

    private func write(to output: inout [UInt8]) {
        switch self {
        case .null: output.append(text: "null")
        case .flag(let flag): output.append(text: flag ? "true" : "false")
        case .number(let number): output.append(text: number.isFinite ? number.compactText : "null")
        case .text(let text): Self.write(text, to: &output)
        case .list(let values):
            output.append(text: "[")
            for (index, value) in values.enumerated() {
                if index > 0 { output.append(text: ", ") }
                value.write(to: &output)
            }
            output.append(text: "]")
        case .object(let members):
            output.append(text: "{")
            for (index, member) in members.enumerated() {
                if index > 0 { output.append(text: ", ") }
                Self.write(member.name, to: &output)
                output.append(text: ": ")
                member.value.write(to: &output)
            }
            output.append(text: "}")
        }
    }

    private static func write(_ text: String, to output: inout [UInt8]) {
        let isPlain = text.utf8.allSatisfy {
            (0x20..<0x7f).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
        }
        output.append(text: "\"")
        output.append(text: isPlain ? text : text.escaped(by: escape))
        output.append(text: "\"")
    }

    private static func escape(_ scalar: Unicode.Scalar) -> String? {
        if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
        return scalar.isControl
            ? "\\u" + Hex.text([UInt8(scalar.value >> 8), UInt8(scalar.value & 255)]) : nil
    }
}

extension [UInt8] {
    fileprivate mutating func append(text: consuming String) { text.withUTF8 { self += $0 } }
}
