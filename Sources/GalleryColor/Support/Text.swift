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

extension String {
    /// `trimmed` with a fast path for all-visible ASCII, since bytes are faster to check than scalars.
    package var trimmed: String { utf8.allSatisfy { (0x21..<0x7f).contains($0) } ? self : self[...].trimmed }
}

extension Unicode.Scalar {
    /// Whether the scalar controls a display instead of showing: a control character, a line separator or a
    /// bidirectional formatting character.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7f...0x9f, 0x2028...0x202e, 0x2066...0x2069: true
        default: false
        }
    }
}
