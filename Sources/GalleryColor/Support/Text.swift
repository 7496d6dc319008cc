extension StringProtocol {
    /// The text without white space or a byte-order mark at either end.
    package var trimmed: String {
        let isPadding: (Unicode.Scalar) -> Bool = { $0.properties.isWhitespace || $0 == "\u{feff}" }
        var scalars = Array(unicodeScalars.drop(while: isPadding))
        while let last = scalars.last, isPadding(last) { scalars.removeLast() }
        return String(String.UnicodeScalarView(scalars))
    }

    /// The text with each scalar replaced by what `escape` returns for it, or kept where that is nil.
    package func escaped(by escape: (Unicode.Scalar) -> String?) -> String {
        var result = ""
        for scalar in unicodeScalars {
            if let replacement = escape(scalar) {
                result += replacement
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}

extension Unicode.Scalar {
    /// Whether the scalar steers a display instead of showing: controls, line separators, and the marks
    /// that reorder text.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069: true
        default: false
        }
    }
}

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
