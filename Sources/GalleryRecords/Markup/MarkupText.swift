import GalleryColor

extension String {
    /// The text escaped for HTML or XML, for use between tags or in a quoted attribute.
    package var forMarkup: String {
        escaped { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\"": "&quot;"
            case "'": "&#39;"
            default: scalar.isControl || scalar.properties.isNoncharacterCodePoint ? "\u{fffd}" : nil
            }
        }
    }

    /// The words with one space between them, and none around them.
    package var oneLine: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

    /// The runs of letters and digits, in lower case.
    package var plainWords: [Substring] { lowercased().split { !$0.isLetter && !$0.isNumber } }

    /// The parts between blank lines. Each keeps its line breaks, as line feeds, but no spare white space.
    package var paragraphs: [String] {
        let lines = split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return lines.map { String($0).oneLine }.split(separator: "").map { $0.joined(separator: "\n") }
    }
}

extension Double {
    /// The number to at most `places` decimals.
    package func text(_ places: Int = 2) -> String { isFinite ? rounded(places: places).compactText : "0" }
}
