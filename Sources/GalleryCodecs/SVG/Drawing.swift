import GalleryColor
import GallerySystem

/// An SVG document, rewritten into what every version of librsvg draws as a browser does.
///
/// librsvg passes over what it lacks in silence, which leaves black or nothing. So what cannot be rewritten is refused.
struct Drawing {
    typealias Attributes = [String: String]

    private static let mostElements: Int = 100_000
    /// What they hold is not drawn, and need not be SVG.
    private static let ignoredElements: Set<String> = ["metadata", "desc", "title", "script", "include"]

    /// In pixels.
    let size: SIMD2<Double>
    /// The root's color, which librsvg takes only as an argument.
    let background: String?
    var tokens: [ParsedXML.Token] = []
    /// How many the pictures in it have.
    var embeddedPixels: Int = 0

    init(_ bytes: [UInt8]) throws(ImageError) {
        let parsed = try Self.shownTokens(of: bytes)
        guard case .opening(let rootName, let root) = parsed.first, rootName.localName == "svg" else {
            throw .damaged("SVG", "its root element is not <svg>")
        }
        let styles = try DrawingStyles(parsed)
        let fontSize = try styles.rootValue(of: ["font-size"]).flatMap(DrawingSize.fontSize)
        let measures = DrawingSize(fontSize: fontSize ?? DrawingSize.defaultFontSize)
        size = try measures.size(of: root)
        background = try styles.rootBackground()

        var rewriter = DrawingRewriter(styles: styles, lengths: measures, tokens: parsed)
        tokens = try rewriter.rewritten()
        guard case .opening(_, var attributes) = tokens[0] else { return }
        // A browser goes by the attributes alone. librsvg also heeds CSS, and has a smaller default font.
        attributes["style", default: ""] += ";width:\(size.x)px!important;height:\(size.y)px!important"
        if let fontSize { attributes["style", default: ""] += ";font-size:\(fontSize)px!important" }
        attributes["width"] = "\(size.x)"
        attributes["height"] = "\(size.y)"
        attributes["font-size"] = "\(measures.fontSize)"
        tokens[0] = .opening(name: rootName, attributes: attributes)
    }

    /// In UTF-8, with every entity worked out.
    var markup: [UInt8] {
        var bytes: [UInt8] = []
        var open: [String] = []
        func add(escaping text: String) {
            for byte in text.utf8 {
                switch byte {
                case UInt8(ascii: "&"), UInt8(ascii: "<"), UInt8(ascii: ">"), UInt8(ascii: "\""):
                    bytes += "&#\(byte);".utf8
                default: bytes.append(byte)
                }
            }
        }
        for token in tokens {
            switch token {
            case .opening(let name, let attributes):
                open.append(name)
                bytes += "<\(name)".utf8
                for (key, value) in attributes.sorted(by: { $0.key < $1.key }) {
                    bytes += " \(key)=\"".utf8
                    add(escaping: value)
                    bytes += "\"".utf8
                }
                bytes += ">".utf8
            case .text(let text): add(escaping: text)
            case .closing: bytes += "</\(open.removeLast())>".utf8
            }
        }
        return bytes
    }

    /// The document without what a browser does not draw either.
    private static func shownTokens(of bytes: [UInt8]) throws(ImageError) -> [ParsedXML.Token] {
        let document = try ParsedXML(bytes: bytes, for: "read SVG", mostElements: mostElements)
        guard document.elementCount <= mostElements else {
            throw ImageError(.tooLarge, "it has more than the limit of \(mostElements) elements")
        }
        if let fault = document.fault {
            throw fault == "unknown encoding"
                ? .unsupported("SVG", "its encoding; save it as UTF-8")
                : .damaged("SVG", "it is not well-formed XML (\(fault))")
        }
        var shown: [ParsedXML.Token] = []
        var open: [String] = []
        // How many elements deep the walk is in one that is left out.
        var hiddenDepth = 0
        for token in document.tokens {
            switch token {
            case .opening(let name, let attributes):
                // In a `switch`, a stand-in follows it. Illustrator's own asks for an extension that no browser has.
                let isOptional = open.last == "switch" || attributes["requiredExtensions"] != nil
                let isIgnored =
                    ignoredElements.contains(name.localName)
                    || (name.localName == "foreignObject" && isOptional)
                if hiddenDepth > 0 || isIgnored { hiddenDepth += 1 }
                open.append(name.localName)
                if hiddenDepth == 0 { shown.append(token) }
            case .text:
                if hiddenDepth == 0 { shown.append(token) }
            case .closing:
                open.removeLast()
                if hiddenDepth == 0 { shown.append(token) } else { hiddenDepth -= 1 }
            }
        }
        return shown
    }
}

extension String {
    /// An XML name without its prefix.
    var localName: String { lastIndex(of: ":").map { String(self[index(after: $0)...]) } ?? self }
}

extension ImageError {
    static func notDrawn(_ feature: String) -> ImageError {
        let longestName = 100
        return .unsupported("SVG", "it uses \(feature.prefix(longestName)); export a PNG")
    }
}
