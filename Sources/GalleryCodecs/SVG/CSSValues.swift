import GalleryColor

/// Evaluates the functions in CSS values that librsvg lacks, or refuses them.
struct CSSValues {
    /// In lower case. librsvg draws these.
    private static let colorFunctions: Set<String> = ["rgb", "rgba", "hsl", "hsla"]
    private static let transformFunctions: Set<String> = [
        "matrix", "translate", "translatex", "translatey", "scale", "scalex", "scaley", "rotate", "skew",
        "skewx", "skewy",
    ]
    private static let unknownTransformUnits: [String] = ["%", "em", "turn", "vw", "vh"]
    /// Color filters are left out, since librsvg applies them in linear light and browsers in sRGB.
    private static let filterFunctions: Set<String> = ["blur", "drop-shadow", "opacity"]
    private static let known: Set<String> = colorFunctions.union(transformFunctions).union(filterFunctions)
    /// How deeply functions and variables may nest.
    private static let mostDepth: Int = 16

    private let styles: DrawingStyles
    /// Bounds the text that variables expand to, since each may use another many times over.
    private var bytesLeft: Int = 4 << 20

    init(styles: DrawingStyles) { self.styles = styles }

    mutating func resolved(_ value: some StringProtocol, depth: Int = 0) throws(ImageError) -> String {
        guard value.utf8.contains(UInt8(ascii: "(")) else { return String(value) }
        try DrawingSource.checkLength(of: value)
        guard depth < Self.mostDepth else {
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
            return try resolved(parts[styles.isDark ? parts.count - 1 : 0].trimmed, depth: depth)
        case "color":
            return try Self.srgb(ofColor: resolved(arguments, depth: depth))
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
            let inside = try resolved(arguments, depth: depth)
            guard !function.hasPrefix("hsl") || inside.contains("%") else {
                throw .notDrawn("hsl() without %")
            }
            if Self.transformFunctions.contains(function),
                let unit = Self.unknownTransformUnits.first(where: Array(inside.utf8).mentions)
            {
                throw .notDrawn("the unit \(unit) in a transform")
            }
            return "\(name)(\(inside))"
        }
    }

    /// Converts `display-p3 R G B [/ ALPHA]`, as Figma writes wide colors, to sRGB. It clips, as pixels do.
    private static func srgb(ofColor arguments: String) throws(ImageError) -> String {
        let words = arguments.split { $0.isWhitespace || $0 == "/" }
        let numbers = words.dropFirst().compactMap { Double($0) }.filter(\.isFinite)
        let spaces: [Substring?: Primaries] = ["srgb": .srgb, "display-p3": .displayP3]
        guard let space = spaces[words.first], numbers.count == words.count - 1,
            (3...4).contains(numbers.count)
        else {
            throw .notDrawn("color(\(arguments))")
        }
        let light = numbers.map { SRGBCurve.decode($0.clamped(to: 0...1)) }
        let toSRGB: Matrix3 = Primaries.linearSRGBFromXYZ * space.toXYZ
        let linear: SIMD3<Double> = toSRGB * SIMD3<Double>(light[0], light[1], light[2])
        let levels = (0..<3).map { Int((255 * SRGBCurve.encode(linear[$0].clamped(to: 0...1))).rounded()) }
        return "rgba(\(levels[0]),\(levels[1]),\(levels[2]),\(numbers.dropFirst(3).first ?? 1))"
    }
}
