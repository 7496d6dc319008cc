import GalleryColor
import GallerySystem

/// Goes through a drawing's elements and styles, and replaces or refuses what librsvg would pass over.
struct DrawingRewriter {
    private typealias Token = ParsedXML.Token

    /// Those whose values decide what is drawn.
    private static let paintProperties: Set<String> = [
        "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "opacity", "fill-opacity",
        "stroke-opacity", "stop-opacity", "flood-opacity", "stroke-width", "stroke-dasharray",
        "stroke-dashoffset",
        "filter", "clip-path", "mask", "transform", "display", "visibility", "font-size",
        "x", "y", "width", "height", "r", "rx", "ry", "cx", "cy",
    ]
    private static let windowUnits: [String] = ["vw", "vh", "vmin", "vmax"]
    private static let unknownElements: Set<String> = ["foreignObject", "textPath"]
    private static let unknownSelectors: [String] = [":is(", ":where(", ":has("]
    /// Each of these, or each pair, is drawn wrongly.
    private static let unknownFeatures: [[String]] = [
        ["d"], ["vector-effect"], ["transform-origin", "transform"], ["transform-box", "transform"],
        ["pathLength", "stroke-dasharray"], ["translate"], ["rotate"], ["scale"],
    ]
    /// With these values, such a property changes nothing.
    private static let idleValues: Set<String> = ["", "none", "0", "0 0", "0px 0px", "view-box", "initial"]

    private let styles: DrawingStyles
    private let lengths: DrawingSize
    private let tokens: [ParsedXML.Token]
    private var values: CSSValues
    /// The attributes of each `symbol`, by its link.
    private var symbols: [String: Drawing.Attributes] = [:]
    /// The properties that rules set, which may be those of any element.
    private var ruledFeatures: Set<String> = []

    init(styles: DrawingStyles, lengths: DrawingSize, tokens: [ParsedXML.Token]) {
        self.styles = styles
        self.lengths = lengths
        self.tokens = tokens
        values = CSSValues(styles: styles)
        for case .opening(let name, let attributes) in tokens where name.localName == "symbol" {
            symbols["#" + (attributes["id"] ?? "")] = attributes
        }
    }

    mutating func rewritten() throws(ImageError) -> [ParsedXML.Token] {
        var sheet: String? = try rewrittenSheet()
        var result: [Token] = []
        var isInStyle = false
        for (index, token) in tokens.enumerated() {
            guard case .opening(let name, var attributes) = token else {
                if case .text = token, isInStyle { continue }
                isInStyle = false
                result.append(token)
                continue
            }
            let kind = name.localName
            guard !Self.unknownElements.contains(kind) else { throw .notDrawn("<\(kind)>") }
            try rewrite(&attributes, isRoot: index == 0)
            if kind == "use", let link = attributes.link, let symbol = symbols[link.value] {
                // librsvg takes a symbol's size only from where it is used.
                for side in ["width", "height"] { attributes[side] = attributes[side] ?? symbol[side] }
            }
            isInStyle = kind == "style"
            if isInStyle {
                // The first takes the rules of all.
                result += [
                    .opening(name: name, attributes: attributes.filter { $0.key.hasPrefix("xmlns") }),
                    .text(sheet.take() ?? ""),
                ]
            } else if kind == "feDropShadow" {
                result += Self.shadow(attributes, prefix: name.dropLast(kind.count), id: "gallerybg-\(index)")
            } else {
                result.append(.opening(name: name, attributes: attributes))
            }
        }
        return result
    }

    private mutating func rewrittenSheet() throws(ImageError) -> String {
        var sheet = ""
        for rule in styles.rules {
            let selectors = rule.selectors.joined(separator: ",")
            if let unknown = Self.unknownSelectors.first(where: Array(selectors.utf8).mentions) {
                throw .notDrawn("the CSS selector \(unknown))")
            }
            ruledFeatures.formUnion(Self.features(of: rule.declarations))
            sheet += "\(selectors){\(try text(of: rule.declarations))}\n"
        }
        return sheet
    }

    private mutating func rewrite(_ attributes: inout Drawing.Attributes, isRoot: Bool) throws(ImageError) {
        var inline = try DrawingStyles.inline(attributes)
        if isRoot {
            // Its size is known already.
            inline.removeAll { $0.name == "width" || $0.name == "height" }
            attributes["width"] = nil
            attributes["height"] = nil
        }
        // As attributes, these four mean something else, which librsvg knows.
        let stated = attributes.filter { !["d", "rotate", "scale", "translate"].contains($0.key) }
        let features = Self.features(
            of: inline + stated.map { CSSText.Declaration(name: $0.key, value: $0.value) })
        for unknown in Self.unknownFeatures
        where unknown.allSatisfy({ features.contains($0) || ruledFeatures.contains($0) }) {
            throw .notDrawn("the property \(unknown[0])")
        }
        for (name, value) in stated where Self.paintProperties.contains(name) {
            attributes[name] = try resolved(value)
        }
        attributes["style"] = inline.isEmpty ? nil : try text(of: inline)
    }

    private static func features(of declarations: [CSSText.Declaration]) -> Set<String> {
        Set(declarations.filter { !idleValues.contains($0.value) }.map(\.name))
    }

    private mutating func text(of declarations: [CSSText.Declaration]) throws(ImageError) -> String {
        var kept: [CSSText.Declaration] = []
        var known: Set<String> = []
        for var declaration in declarations where !declaration.name.hasPrefix("--") {
            let hasStandIn = !known.insert(declaration.name).inserted
            // Figma gives each wide color in sRGB first, for programs that lack `color()`.
            if hasStandIn, declaration.value.hasPrefix("color(") { continue }
            if Self.paintProperties.contains(declaration.name) {
                declaration.value = try resolved(declaration.value)
            }
            kept.append(declaration)
        }
        return kept.map(\.text).joined(separator: ";")
    }

    private mutating func resolved(_ value: String) throws(ImageError) -> String {
        let value = try values.resolved(value).trimmed
        guard value.first?.isLetter == false, value.first != "#" else { return value }
        if let unit = Self.windowUnits.first(where: value.hasSuffix) { throw .notDrawn("the unit \(unit)") }
        return value.hasSuffix("rem") ? lengths.pixels(value).map { "\($0)px" } ?? value : value
    }

    /// The steps that the standard defines `feDropShadow` by. The last is left open, for that element's own end.
    private static func shadow(_ given: Drawing.Attributes, prefix: Substring, id: String) -> [Token] {
        func element(_ name: String, _ attributes: [String: String?]) -> Token {
            var all = attributes.compactMapValues { $0 }
            all["color-interpolation-filters"] = given["color-interpolation-filters"]
            return .opening(name: prefix + name, attributes: all)
        }
        let defaultLength = "2"
        let region = given.filter { ["x", "y", "width", "height", "result"].contains($0.key) }
        let steps = [
            element("feOffset", ["in": given["in"], "result": "\(id)-input"]),
            element("feGaussianBlur", ["stdDeviation": given["stdDeviation"] ?? defaultLength]),
            element(
                "feOffset",
                [
                    "dx": given["dx"] ?? defaultLength, "dy": given["dy"] ?? defaultLength,
                    "result": "\(id)-shape",
                ]),
            element("feFlood", given.filter { region[$0.key] == nil }),
            element("feComposite", ["in2": "\(id)-shape", "operator": "in", "result": "\(id)-shadow"]),
        ]
        let last = element(
            "feComposite", region.merging(["in": "\(id)-input", "in2": "\(id)-shadow"]) { $1 })
        return steps.flatMap { [$0, .closing] } + [last]
    }
}

extension Drawing.Attributes {
    /// `href`, or else `xlink:href` under any prefix.
    var link: (key: String, value: String)? {
        filter { $0.key.localName == "href" }.min { $0.key.count < $1.key.count }
    }
}
