import GalleryColor
import GallerySystem

/// An SVG document, rewritten into what every version of librsvg draws as a browser does.
///
/// librsvg silently skips what it lacks, leaving black or nothing. So what cannot be rewritten is refused.
struct Drawing {
    typealias Attributes = [String: String]

    /// In pixels.
    let size: SIMD2<Double>
    /// The root's background color, which librsvg takes only as a command-line argument.
    let background: String?
    var tokens: [ParsedXML.Token] = []
    /// The total number of pixels in its embedded pictures.
    var embeddedPixels: Int = 0

    init(_ bytes: [UInt8], clock: DrawingClock) throws(ImageError) {
        let parsed = try DrawingSource(bytes).tokens
        guard case .opening(let rootName, let root) = parsed.first, rootName.localName == "svg" else {
            throw .damaged("SVG", "its root element is not <svg>")
        }
        let styles = try DrawingStyles(parsed, clock: clock)
        let fontSize = try styles.rootValue(of: ["font-size"]).flatMap(DrawingSize.fontSize)
        let lengths = DrawingSize(fontSize: fontSize ?? DrawingSize.defaultFontSize)
        size = try lengths.size(of: root)
        background = try styles.rootBackground()
        guard try styles.rootValue(of: ["border-radius"])?.contains(where: "123456789".contains) != true
        else {
            throw .notDrawn("border-radius on its root")
        }

        var rewriter = DrawingRewriter(
            styles: styles, lengths: lengths, hasBackground: background != nil, clock: clock)
        tokens = try rewriter.rewritten(parsed)
        guard case .opening(_, var attributes) = tokens[0] else { return }

        // A browser sizes the root by attributes only. librsvg also heeds CSS, and has a smaller base font.
        attributes["width"] = "\(size.x)"
        attributes["height"] = "\(size.y)"
        attributes["font-size"] = "\(lengths.fontSize)"
        var forced = ["width:\(size.x)px", "height:\(size.y)px"]
        if let fontSize { forced.append("font-size:\(fontSize)px") }

        // A browser turns the root about its middle, and librsvg about its corner.
        let middle = try styles.rootValue(of: ["transform-origin"]) == nil ? size / 2 : .zero
        func centered(_ transform: String, unit: String) -> String {
            "translate(\(middle.x)\(unit),\(middle.y)\(unit)) \(transform) translate(\(-middle.x)\(unit),\(-middle.y)\(unit))"
        }
        attributes["transform"] = attributes["transform"].map { centered($0, unit: "") }
        if let transform = try styles.rootValue(of: ["transform"]) {
            attributes["style", default: ""] += ";transform:" + centered(transform, unit: "px")
        }
        attributes["style", default: ""] += forced.map { ";\($0)!important" }.joined()
        tokens[0] = .opening(name: rootName, attributes: attributes)
    }

    /// The document as UTF-8, with every entity expanded.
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
}

extension ImageError {
    static func notDrawn(_ feature: String) -> ImageError {
        let longestName = 100
        return .unsupported("SVG", "it uses \(feature.prefix(longestName)); export a PNG")
    }
}
