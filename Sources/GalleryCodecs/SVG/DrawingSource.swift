import GalleryColor
import GallerySystem

/// A drawing's parsed tags and texts, checked against the limits, without the elements that browsers skip.
struct DrawingSource {
    /// The byte limit on a style, class list, selector or value. Paths and embedded pictures may be longer.
    static let longestValue: Int = 1 << 16
    private static let mostElements: Int = 100_000
    /// The content of these elements is not drawn, and need not be SVG.
    private static let ignoredElements: Set<String> = ["metadata", "desc", "title", "script", "include"]
    private static let measuredAttributes: [String] = [
        "style", "class", "media", "type", "viewBox", "width", "height",
    ]

    /// The first token opens the root.
    private(set) var tokens: [ParsedXML.Token] = []

    init(_ bytes: [UInt8]) throws(ImageError) {
        // Programs declare UTF-8 and ASCII under many names that expat does not know.
        let isUTF8 = !bytes.contains(0) && String(decoding: bytes, as: UTF8.self).utf8.elementsEqual(bytes)
        let document = try ParsedXML(
            bytes: bytes, encoding: isUTF8 ? "UTF-8" : nil, for: "read SVG", mostElements: Self.mostElements)
        guard document.elementCount <= Self.mostElements else {
            throw ImageError(.tooLarge, "it has more than the limit of \(Self.mostElements) elements")
        }
        if let fault = document.fault {
            throw fault == "unknown encoding"
                ? .unsupported("SVG", "its encoding; save it as UTF-8")
                : .damaged("SVG", "it is not well-formed XML (\(fault))")
        }

        var open: [String] = []
        var rest = document.tokens[...]
        while let token = rest.first {
            if case .opening(let name, let attributes) = token {
                let kind = name.localName
                if Self.ignoredElements.contains(kind) || kind == "foreignObject" {
                    let element = rest.firstElement
                    // A `switch` has a fallback. Illustrator's requires an extension that no browser has.
                    let isOptional = open.last == "switch" || attributes["requiredExtensions"] != nil
                    guard kind != "foreignObject" || isOptional || element.allSatisfy(Self.isBlank) else {
                        throw .notDrawn("<foreignObject>")
                    }
                    // A browser applies a style sheet wherever it is.
                    guard kind == "foreignObject" || !element.contains(where: Self.opensSheet) else {
                        throw .notDrawn("<style> inside <\(kind)>")
                    }
                    rest.removeFirst(element.count)
                    continue
                }
                for key in Self.measuredAttributes { try Self.checkLength(of: attributes[key] ?? "") }
                open.append(kind)
            }
            if case .closing = token { open.removeLast() }
            tokens.append(rest.removeFirst())
        }
    }

    static func checkLength(of value: some StringProtocol) throws(ImageError) {
        guard value.utf8.count > longestValue else { return }
        throw ImageError(.tooLarge, "one of its styles is longer than the limit of \(longestValue >> 10) KiB")
    }

    private static func opensSheet(_ token: ParsedXML.Token) -> Bool {
        guard case .opening(let name, _) = token else { return false }
        return name.localName == "style"
    }

    /// Whether an HTML token paints nothing, like the empty box with which Figma blurs a shape's backdrop.
    private static func isBlank(_ token: ParsedXML.Token) -> Bool {
        switch token {
        case .closing: return true
        case .text(let text): return text.allSatisfy(\.isWhitespace)
        case .opening(let name, let attributes):
            let style = Array((attributes["style"] ?? "").utf8)
            return ["foreignObject", "div"].contains(name.localName) && attributes["class"] == nil
                && !style.mentions("background") && !style.mentions("border")
        }
    }
}

extension ArraySlice<ParsedXML.Token> {
    /// The tokens from the first, which opens an element, to that element's end.
    var firstElement: Self {
        var depth = 0
        let end = firstIndex { token in
            if case .opening = token { depth += 1 }
            if case .closing = token { depth -= 1 }
            return depth == 0
        }
        return self[...(end ?? endIndex - 1)]
    }
}

extension String {
    /// An XML name without its prefix.
    var localName: String { lastIndex(of: ":").map { String(self[index(after: $0)...]) } ?? self }
}
