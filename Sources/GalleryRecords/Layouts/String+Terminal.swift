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
