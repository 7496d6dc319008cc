import GalleryColor

extension String {
    /// The text with control characters spelled out, so that a file name cannot steer the terminal.
    package var forTerminal: String {
        escaped { scalar in
            guard scalar.isControl else { return nil }
            if scalar == "\n" { return "\\n" }
            return scalar.isASCII
                ? "\\x" + Hex.text([UInt8(scalar.value)]) : "\\u{\(String(scalar.value, radix: 16))}"
        }
    }
}

extension ImagePath {
    /// The path with control characters and bytes that are not UTF-8 spelled out.
    package var forTerminal: String {
        guard hexUnlessText != nil else { return description.forTerminal }
        return bytes.map { $0 < 0x80 ? String(Unicode.Scalar($0)) : "\\x" + Hex.text([$0]) }.joined()
            .forTerminal
    }
}
