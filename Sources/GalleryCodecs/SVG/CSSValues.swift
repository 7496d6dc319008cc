import GalleryColor

/// Works out the functions in CSS values that librsvg lacks, or refuses them.
struct CSSValues {
    /// In lower case. librsvg draws these.
    private static let colorFunctions: Set<String> = ["rgb", "rgba", "hsl", "hsla"]
    private static let transformFunctions: Set<String> = [
        "matrix", "translate", "translatex", "translatey", "scale", "scalex", "scaley", "rotate", "skew",
        "skewx", "skewy",
    ]
    /// Those that change colors are not among them: librsvg applies them in linear light, and browsers in sRGB.
    private static let filterFunctions: Set<String> = ["blur", "drop-shadow", "opacity"]
    private static let known: Set<String> = colorFunctions.union(transformFunctions).union(filterFunctions)

    private let styles: DrawingStyles
    /// A variable may use another many times over, and that one too.
    private var bytesLeft: Int = 4 << 20

    init(styles: DrawingStyles) { self.styles = styles }

    mutating func resolved(_ value: some StringProtocol, depth: Int = 0) throws(ImageError) -> String {
        guard value.utf8.contains(UInt8(ascii: "(")) else { return String(value) }
        guard depth < DrawingStyles.mostDepth else {
            throw .notDrawn("CSS that refers to itself, or is nested too deeply")
        }
        let (calls, rest) = CSSText.blocks(in: Substring(value), brackets: "()")
        var result = ""
        for call in calls {
            // SVG's own transforms may have a space before the bracket.
            let lead = call.lead.reversed().drop(while: \.isWhitespace)
            let name = String(lead.prefix { $0.isLetter || $0.isNumber || $0 == "-" }.reversed())
            result += String(lead.dropFirst(name.count).reversed())
            result += try resolved(function: name, arguments: call.inside, depth: depth + 1)
        }
        return result + rest
    }

    private mutating func resolved(function name: String, arguments: Substring, depth: Int) throws(ImageError)
        -> String
    {
        let parts = CSSText.parts(of: arguments, between: ",")
        switch name.lowercased() {
        case "url":
            return "url(\(arguments))"
        case "light-dark":
            return try resolved(parts[0].trimmed, depth: depth)
        case "var":
            let variable = parts[0].trimmed
            guard !styles.scopedVariables.contains(variable) else {
                throw .notDrawn("the CSS variable \(variable), which is set below the root")
            }
            let fallback = parts.count > 1 ? parts.dropFirst().joined(separator: ",").trimmed : nil
            guard let value = styles.variables[variable] ?? fallback else {
                throw .notDrawn("the CSS variable \(variable), which has no value")
            }
            bytesLeft -= value.utf8.count + 1
            guard bytesLeft > 0 else { throw ImageError(.tooLarge, "its CSS variables make too much text") }
            return try resolved(value, depth: depth)
        case let function:
            guard Self.known.contains(function) else { throw .notDrawn("the CSS function \(function)()") }
            guard !arguments.trimmed.hasPrefix("from") else { throw .notDrawn("a relative CSS color") }
            return "\(name)(\(try resolved(arguments, depth: depth)))"
        }
    }
}
