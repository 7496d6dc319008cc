import GalleryColor
import GallerySystem

/// The style rules that apply to a drawing as a still picture on a light page, and their values for its root.
///
/// librsvg applies the rules. Only the root is matched here, for its background, font size and variables.
struct DrawingStyles {
    struct Rule {
        let selectors: [String]
        let declarations: [CSSText.Declaration]
    }

    /// How deeply `@media` and `@supports` may nest.
    private static let mostDepth: Int = 4
    /// `mostMarks` bounds how often these characters occur in all sheets, since each costs work and memory.
    private static let marks: String = "{;,(!"
    private static let mostMarks: Int = 500_000
    /// The media queries that match, without their spaces.
    private static let trueQueries: Set<String> = [
        "", "all", "screen", "onlyscreen", "(prefers-color-scheme:light)",
        "screenand(prefers-color-scheme:light)", "(prefers-reduced-motion:no-preference)",
    ]
    private static let falseQueries: [String] = [
        "print", "prefers-color-scheme:dark", "prefers-reduced-motion:reduce", "forced-colors:active",
    ]
    /// At-rules that change nothing in a still picture, or only the font.
    private static let idleRules: [String] = ["keyframes", "font-face", "page", "property"]
    private static let idleStates: Set<Substring> = [
        ":hover", ":focus", ":active", ":target", ":before", ":after",
    ]
    private static let backgroundProperties: Set<String> = [
        "background", "background-color", "background-image",
    ]
    /// What the shorthand `background` may hold besides a color and numbers, and scripts' words for no color.
    private static let backgroundKeywords: Set<String> = [
        "none", "initial", "inherit", "unset", "transparent", "repeat", "no-repeat", "repeat-x", "repeat-y",
        "scroll", "fixed", "top", "left", "right", "bottom", "center", "auto", "cover", "contain",
        "border-box",
        "padding-box", "null", "undefined",
    ]

    private(set) var rules: [Rule] = []
    /// The root's declarations, from the lowest precedence to the highest.
    private var rootDeclarations: [CSSText.Declaration] = []
    private(set) var variables: [String: String] = [:]
    /// The variables that something other than the root sets.
    private(set) var scopedVariables: Set<String> = []
    /// The classes and IDs in the drawing, and those of its root, as selectors.
    private var names: Set<Substring> = []
    private var rootNames: Set<Substring> = ["", "*", "svg", ":root"]
    private let clock: DrawingClock

    /// The first token is the root.
    init(_ tokens: [ParsedXML.Token], clock: DrawingClock) throws(ImageError) {
        self.clock = clock
        var sheets: [(media: String, text: String)] = []
        var root: Drawing.Attributes = [:]
        for (index, token) in tokens.enumerated() {
            guard case .opening(let name, let attributes) = token else { continue }
            try clock.check()
            let own = Self.names(of: attributes)
            names.formUnion(own)
            if index == 0 {
                root = attributes
                rootNames.formUnion(own)
            } else if Array((attributes["style"] ?? "").utf8).mentions("--") {
                scopedVariables.formUnion(try Self.inline(attributes).map(\.name))
            }
            let isCSS = ["", "text/css"].contains(attributes["type"]?.lowercased() ?? "")
            if name.localName == "style", isCSS, case .text(let text) = tokens[index + 1] {
                sheets.append((attributes["media"] ?? "", text))
            }
        }
        let marks = sheets.reduce(0) { $0 + $1.text.utf8.count(where: Self.marks.utf8.contains) }
        guard marks <= Self.mostMarks else {
            throw ImageError(
                .tooLarge, "its style sheets have more than the limit of \(Self.mostMarks) parts")
        }
        for (media, text) in sheets where try Self.holds(media) {
            try addRules(in: CSSText.withoutComments(text)[...], depth: 0)
        }
        try matchRoot(root)
    }

    /// An element's classes and its ID, as selectors.
    static func names(of attributes: Drawing.Attributes) -> [Substring] {
        let classes = (attributes["class"] ?? "").split(whereSeparator: \.isWhitespace).map { "." + $0 }
        let id = attributes["id"].map { "#" + $0 }
        return (classes + [id].compactMap { $0 }).map { Substring($0) }
    }

    /// A class or an ID that an element must have to match a selector, or else "".
    static func subject(of selector: String) -> Substring {
        guard isSimple(selector), let last = terms(of: selector).last else { return "" }
        return last.hasPrefix(".") || last.hasPrefix("#") ? last : ""
    }

    /// Whether `light-dark()` gives its second color.
    var isDark: Bool {
        let words = variables["color-scheme"]?.split(separator: " ") ?? []
        return words.contains("dark") && !words.contains("light")
    }

    static func inline(_ attributes: Drawing.Attributes) throws(ImageError) -> [CSSText.Declaration] {
        guard let style = attributes["style"] else { return [] }
        return try CSSText.declarations(in: CSSText.withoutComments(style)[...])
    }

    /// The root's winning value among `properties`, with its variables resolved.
    func rootValue(of properties: Set<String>) throws(ImageError) -> String? {
        guard let declaration = rootDeclarations.last(where: { properties.contains($0.name) }) else {
            return nil
        }
        var values = CSSValues(styles: self)
        return try values.resolved(declaration.value)
    }

    /// The root's background color, or nil if it is transparent.
    func rootBackground() throws(ImageError) -> String? {
        func words(of properties: Set<String>) throws(ImageError) -> [String] {
            let value = try rootValue(of: properties) ?? ""
            return CSSText.parts(of: value.lowercased()[...], between: " \t\n").map(String.init).filter {
                word in
                word.first.map { $0.isLetter || $0 == "#" } == true && !Self.backgroundKeywords.contains(word)
            }
        }
        guard try !words(of: ["background", "background-image"]).contains(where: { $0.hasPrefix("url(") })
        else {
            throw .notDrawn("a picture as its background")
        }
        let color = try words(of: ["background", "background-color"]).last
        return color == "currentcolor" ? try rootValue(of: ["color"]) ?? "black" : color
    }

    private mutating func addRules(in sheet: Substring, depth: Int) throws(ImageError) {
        for block in CSSText.blocks(in: sheet, brackets: "{}").blocks {
            // What precedes a semicolon is a rule such as `@import`, which reads nothing in a picture.
            let stated = CSSText.parts(of: block.lead, between: ";").last ?? ""
            try clock.check()
            try DrawingSource.checkLength(of: stated)
            let lead = stated.trimmed
            guard lead.hasPrefix("@") else {
                let selectors = CSSText.parts(of: lead[...], between: ",").map(\.trimmed).filter(mayMatch)
                guard !selectors.isEmpty else { continue }
                rules.append(
                    Rule(selectors: selectors, declarations: try CSSText.declarations(in: block.inside)))
                continue
            }
            let kind = lead.prefix { !$0.isWhitespace && $0 != "(" }.lowercased()
            if Self.idleRules.contains(where: kind.hasSuffix) { continue }
            guard kind == "@media" || kind == "@supports", depth < Self.mostDepth else {
                throw .notDrawn("the CSS rule \(kind)")
            }
            let condition = lead.dropFirst(kind.count).trimmed
            if try kind == "@media" ? Self.holds(condition) : Self.isSupported(condition) {
                try addRules(in: block.inside, depth: depth + 1)
            }
        }
    }

    /// Evaluates `@supports` as a browser that has every feature would. Vendor prefixes are refused.
    private static func isSupported(_ condition: String) throws(ImageError) -> Bool {
        guard !["-moz-", "-ms-", "-webkit-"].contains(where: Array(condition.utf8).mentions) else {
            throw .notDrawn("the CSS rule @supports \(condition)")
        }
        return !condition.hasPrefix("not")
    }

    private static func holds(_ media: String) throws(ImageError) -> Bool {
        let queries = media.lowercased().filter { !$0.isWhitespace }.split(
            separator: ",", omittingEmptySubsequences: false)
        if queries.contains(where: { trueQueries.contains(String($0)) }) { return true }
        for query in queries
        where query.hasPrefix("not") || !falseQueries.contains(where: Array(query.utf8).mentions) {
            throw .notDrawn("the media query \(media.trimmed)")
        }
        return false
    }

    /// False if a selector names a class, ID or state that nothing has. Its rule must not cause a refusal.
    private func mayMatch(_ selector: String) -> Bool {
        guard Self.isSimple(selector) else { return true }
        return Self.terms(of: selector).allSatisfy { term in
            term.hasPrefix(".") || term.hasPrefix("#")
                ? names.contains(term) : !Self.idleStates.contains(term)
        }
    }

    /// Whether a selector is simple enough for `terms` to split correctly.
    private static func isSimple(_ selector: String) -> Bool { !selector.contains(where: "([\\".contains) }

    /// Splits a selector into terms such as `svg`, `.dark` and `:root`. A combinator starts a term too.
    private static func terms(of selector: String) -> [Substring] {
        let starts = selector.indices.filter { ".#:[>+~".contains(selector[$0]) || selector[$0].isWhitespace }
        return zip([selector.startIndex] + starts, starts + [selector.endIndex]).map { selector[$0..<$1] }
    }

    private mutating func matchRoot(_ root: Drawing.Attributes) throws(ImageError) {
        // An attribute is weaker than any rule, and the element's own style is stronger.
        var found = ["font-size", "color"].compactMap { name in
            root[name].map { (weight: -1, declaration: CSSText.Declaration(name: name, value: $0)) }
        }
        for rule in rules {
            var weight: Int?
            let setsBackground = rule.declarations.contains { Self.backgroundProperties.contains($0.name) }
            for selector in rule.selectors {
                try clock.check()
                let terms = Self.terms(of: selector)
                let others = terms.filter { !rootNames.contains($0) }
                if others.isEmpty { weight = max(weight ?? 0, Self.specificity(of: terms)) }
                let isUndecided =
                    !others.isEmpty && others.allSatisfy { $0.hasPrefix("[") || $0.hasPrefix(":") }
                if isUndecided, setsBackground {
                    throw .notDrawn("a background under the selector \(selector)")
                }
            }
            if let weight {
                found += rule.declarations.map { (weight, $0) }
            } else {
                scopedVariables.formUnion(rule.declarations.map(\.name))
            }
        }
        found += try Self.inline(root).map { (.max, $0) }
        // The sort is stable, so of two that weigh the same, the later stays later.
        found.sort {
            ($0.declaration.isImportant ? 1 : 0, $0.weight) < ($1.declaration.isImportant ? 1 : 0, $1.weight)
        }
        rootDeclarations = found.map(\.declaration)
        for declaration in rootDeclarations { variables[declaration.name] = declaration.value }
    }

    /// An ID outweighs any number of classes, and a class any number of element names.
    private static func specificity(of terms: [Substring]) -> Int {
        let weights: [Character?: Int] = ["#": 1 << 20, ".": 1 << 10, ":": 1 << 10, "s": 1]
        return terms.reduce(0) { $0 + weights[$1.first, default: 0] }
    }
}
