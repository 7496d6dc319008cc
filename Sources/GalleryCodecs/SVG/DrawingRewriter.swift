import GalleryColor
import GallerySystem

/// Goes through a drawing's elements and styles, and replaces or refuses what librsvg would ignore.
struct DrawingRewriter {
    /// The properties whose values decide what is drawn.
    private static let paintProperties: Set<String> = [
        "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "opacity", "fill-opacity",
        "stroke-opacity", "stop-opacity", "flood-opacity", "stroke-width", "stroke-dasharray",
        "stroke-dashoffset",
        "filter", "clip-path", "mask", "transform", "display", "visibility", "font-size",
        "x", "y", "width", "height", "r", "rx", "ry", "cx", "cy",
    ]
    private static let colorProperties: [String] = ["fill", "stroke", "color"]
    /// CSS system colors, in lower case. They follow the user's theme, and librsvg takes them for no color.
    private static let systemColors: Set<String> = [
        "accentcolor", "accentcolortext", "activeborder", "activecaption", "activetext", "appworkspace",
        "background", "buttonborder", "buttonface", "buttonhighlight", "buttonshadow", "buttontext", "canvas",
        "canvastext", "captiontext", "field", "fieldtext", "graytext", "highlight", "highlighttext",
        "inactiveborder", "inactivecaption", "inactivecaptiontext", "infobackground", "infotext", "linktext",
        "mark", "marktext", "menu", "menutext", "scrollbar", "selecteditem", "selecteditemtext",
        "threeddarkshadow", "threedface", "threedhighlight", "threedlightshadow", "threedshadow",
        "visitedtext", "window", "windowframe", "windowtext",
    ]
    private static let windowUnits: [String] = ["vw", "vh", "vmin", "vmax"]
    /// librsvg has no use for properties with these prefixes, so a variable in them need have no value.
    private static let idlePrefixes: [String] = [
        "animation", "transition", "background", "cursor", "data-", "aria-",
    ]
    private static let unknownSelectors: [String] = [":is(", ":where(", ":has(", "feDropShadow"]
    /// librsvg draws each of these properties, or pairs of properties, wrongly.
    private static let unknownFeatures: [[String]] = [
        ["d"], ["vector-effect"], ["transform-origin", "transform"], ["transform-box", "transform"],
        ["pathLength", "stroke-dasharray"], ["translate"], ["rotate"], ["scale"],
    ]
    private static let featureNames = Set<String>(unknownFeatures.joined())
    /// With these values, a property in `unknownFeatures` changes nothing.
    private static let idleValues: Set<String> = [
        "", "none", "0", "0 0", "0px 0px", "0px 0px 0px", "0% 0%", "view-box", "initial",
    ]

    private let styles: DrawingStyles
    private let lengths: DrawingSize
    private let clock: DrawingClock
    private var values: CSSValues
    /// The `featureNames` that style rules set, keyed by the class or ID that a rule needs, or else by "".
    private var ruledFeatures: [Substring: Set<String>] = [:]
    private let hasBackground: Bool

    init(styles: DrawingStyles, lengths: DrawingSize, hasBackground: Bool, clock: DrawingClock) {
        self.styles = styles
        self.lengths = lengths
        self.hasBackground = hasBackground
        self.clock = clock
        values = CSSValues(styles: styles)
    }

    mutating func rewritten(_ tokens: [ParsedXML.Token]) throws(ImageError) -> [ParsedXML.Token] {
        let elements = DrawingElements(tokens: tokens, lengths: lengths)
        var sheet: String? = try rewrittenSheet()
        var result: [ParsedXML.Token] = []
        var isInStyle = false
        for (index, token) in tokens.enumerated() {
            guard case .opening(let name, var attributes) = token else {
                if case .text = token, isInStyle { continue }
                isInStyle = false
                result.append(token)
                continue
            }
            try clock.check()
            guard name.localName != "textPath" else { throw .notDrawn("<textPath>") }
            try rewrite(&attributes, isRoot: index == 0)
            isInStyle = name.localName == "style"
            if isInStyle {
                // The first `style` element gets the rules of all of them.
                result.append(
                    .opening(name: name, attributes: attributes.filter { $0.key.hasPrefix("xmlns") }))
                result.append(.text(sheet.take() ?? ""))
            } else {
                result += elements.start(of: name, attributes, id: "gallerybg-\(index)")
            }
        }
        return result
    }

    private mutating func rewrittenSheet() throws(ImageError) -> String {
        var sheet = ""
        for rule in styles.rules {
            let selectors = rule.selectors.joined(separator: ",")
            if let unknown = Self.unknownSelectors.first(where: Array(selectors.utf8).mentions) {
                throw .notDrawn("the CSS selector \(unknown.prefix { $0 != "(" })")
            }
            let features = Self.features(of: rule.declarations)
            for selector in rule.selectors {
                try clock.check()
                ruledFeatures[DrawingStyles.subject(of: selector), default: []].formUnion(features)
            }
            sheet += "\(selectors){\(try text(of: rule.declarations))}\n"
        }
        return sheet
    }

    private mutating func rewrite(_ attributes: inout Drawing.Attributes, isRoot: Bool) throws(ImageError) {
        var inline = try DrawingStyles.inline(attributes)
        if isRoot {
            // The root's size is known already.
            inline.removeAll { $0.name == "width" || $0.name == "height" }
            attributes["width"] = nil
            attributes["height"] = nil
        }
        // Current browsers ignore this attribute. draw.io shows a warning wherever it is false.
        attributes["requiredFeatures"] = nil
        // As attributes, these four mean something else, which librsvg knows.
        let stated = attributes.filter { !["d", "rotate", "scale", "translate"].contains($0.key) }
        let own = stated.map { CSSText.Declaration(name: $0.key, value: $0.value) } + inline
        var features = Self.features(of: own)
        for name in [""] + DrawingStyles.names(of: attributes) {
            features.formUnion(ruledFeatures[name] ?? [])
        }
        if own.last(where: { $0.name == "stroke" })?.value == "none" { features.remove("vector-effect") }
        if let unknown = Self.unknownFeatures.first(where: features.isSuperset) {
            throw .notDrawn("the property \(unknown[0])")
        }
        for (name, value) in stated where Self.paintProperties.contains(name) || name.contains("-") {
            attributes[name] = try resolved(value, of: name)
        }
        attributes["style"] = inline.isEmpty ? nil : try text(of: inline)
    }

    /// Which of the properties in `unknownFeatures` are set.
    private static func features(of declarations: [CSSText.Declaration]) -> Set<String> {
        Set(
            declarations.filter { featureNames.contains($0.name) && !idleValues.contains($0.value) }.map(
                \.name))
    }

    private mutating func text(of declarations: [CSSText.Declaration]) throws(ImageError) -> String {
        var texts: [String] = []
        for var declaration in declarations where !declaration.name.hasPrefix("--") {
            try clock.check()
            declaration.value = try resolved(declaration.value, of: declaration.name)
            if declaration.name == "mix-blend-mode", declaration.value != "normal" {
                // librsvg would blend with the background, which a browser keeps apart.
                guard !hasBackground else { throw .notDrawn("mix-blend-mode over a background") }
                guard !declaration.value.hasPrefix("plus") else { throw .notDrawn(declaration.text) }
            }
            // librsvg drops a transform that is marked as important.
            if declaration.name == "transform" { declaration.isImportant = false }
            texts.append(declaration.text)
        }
        return texts.joined(separator: ";")
    }

    private mutating func resolved(_ value: String, of property: String) throws(ImageError) -> String {
        if !Self.paintProperties.contains(property) {
            guard value.utf8.contains(UInt8(ascii: "(")), Array(value.utf8).mentions("var("),
                !Self.idlePrefixes.contains(where: property.hasPrefix)
            else { return value }
            // The font depends on what is installed anyway, so an unresolved variable is no reason to refuse.
            if property == "font-family" { return (try? values.resolved(value)) ?? value }
        }
        let value = try values.resolved(value).trimmed
        if Self.colorProperties.contains(where: property.hasSuffix),
            Self.systemColors.contains(value.lowercased())
        {
            throw .notDrawn("the system color \(value)")
        }
        guard value.first?.isLetter == false, value.first != "#" else { return value }
        if let unit = Self.windowUnits.first(where: value.hasSuffix) { throw .notDrawn("the unit \(unit)") }
        return value.hasSuffix("rem") ? lengths.pixels(value).map { "\($0)px" } ?? value : value
    }
}
