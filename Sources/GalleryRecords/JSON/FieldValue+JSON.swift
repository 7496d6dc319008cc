import GalleryColor

extension FieldValue {
    /// The value as JSON on one line.
    package var json: String {
        var text = ""
        write(to: &text)
        return text
    }

    private func write(to output: inout String) {
        switch self {
        case .null: output += "null"
        case .flag(let flag): output += flag ? "true" : "false"
        case .number(let number): output += number.isFinite ? number.compactText : "null"
        case .text(let text): Self.write(text, to: &output)
        case .list(let values):
            output += "["
            for (index, value) in values.enumerated() {
                if index > 0 { output += ", " }
                value.write(to: &output)
            }
            output += "]"
        case .object(let members):
            output += "{"
            for (index, member) in members.enumerated() {
                if index > 0 { output += ", " }
                Self.write(member.name, to: &output)
                output += ": "
                member.value.write(to: &output)
            }
            output += "}"
        }
    }

    private static func write(_ text: String, to output: inout String) {
        let isPlain = text.utf8.allSatisfy {
            (0x20..<0x7f).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\")
        }
        output += "\""
        output += isPlain ? text : text.escaped(by: escape)
        output += "\""
    }

    private static func escape(_ scalar: Unicode.Scalar) -> String? {
        if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
        return scalar.isControl
            ? "\\u" + Hex.text([UInt8(scalar.value >> 8), UInt8(scalar.value & 255)]) : nil
    }
}
