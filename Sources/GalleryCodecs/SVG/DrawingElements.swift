import GalleryColor
import GallerySystem

/// Builds the elements that librsvg lacks, or sizes wrongly, out of simpler ones.
struct DrawingElements {
    typealias Token = ParsedXML.Token

    private struct Symbol {
        let width: String?
        let height: String?
        /// Whether it has lengths in percent of the size that it is used at, as Excalidraw's pictures do.
        let needsViewBox: Bool
    }

    /// The most bytes kept of a symbol's width or height, which is copied to each use. No real one is longer.
    private static let longestLength: Int = 32
    /// How many of a symbol's tokens are searched for percentages.
    private static let tokensSearched: Int = 64

    private let lengths: DrawingSize
    /// Keyed by the link to each, such as "#icon".
    private var symbols: [String: Symbol] = [:]

    init(tokens: [Token], lengths: DrawingSize) {
        self.lengths = lengths
        for case (let index, .opening(let name, let attributes)) in tokens.enumerated()
        where name.localName == "symbol" {
            let hasShares = tokens[index...].prefix(Self.tokensSearched).firstElement.dropFirst().contains {
                token in
                guard case .opening(_, let inner) = token else { return false }
                return inner.values.contains { $0.utf8.last == UInt8(ascii: "%") }
            }
            let sides = ["width", "height"].map {
                attributes[$0].map { String(decoding: $0.utf8.prefix(Self.longestLength), as: UTF8.self) }
            }
            symbols["#" + (attributes["id"] ?? "")] = Symbol(
                width: sides[0], height: sides[1], needsViewBox: hasShares && attributes["viewBox"] == nil)
        }
    }

    /// The tokens that replace an opening tag. One element is left open, for the closing tag that follows.
    ///
    /// `id` is a name that nothing else has.
    func start(of name: String, _ attributes: Drawing.Attributes, id: String) -> [Token] {
        let prefix = name.dropLast(name.localName.count)
        switch name.localName {
        case "use": return use(attributes, prefix: prefix, id: id)
        case "feDropShadow": return Self.shadow(attributes, prefix: prefix, id: id)
        default: return [.opening(name: name, attributes: attributes)]
        }
    }

    /// librsvg takes a symbol's size only from its `use`, and percentages of that size only from a view box.
    private func use(_ given: Drawing.Attributes, prefix: Substring, id: String) -> [Token] {
        var attributes = given
        var inside: [Token] = []
        if let link = given.link, let symbol = symbols[link.value] {
            attributes["width"] = given["width"] ?? symbol.width
            attributes["height"] = given["height"] ?? symbol.height
            if symbol.needsViewBox, let width = attributes["width"].flatMap(lengths.pixels),
                let height = attributes["height"].flatMap(lengths.pixels)
            {
                attributes[link.key] = "#" + id
                inside = [
                    .opening(
                        name: prefix + "symbol", attributes: ["id": id, "viewBox": "0 0 \(width) \(height)"]),
                    .opening(name: prefix + "use", attributes: [link.key: link.value]), .closing, .closing,
                ]
            }
        }
        return [.opening(name: prefix + "use", attributes: attributes)] + inside
    }

    /// Expands `feDropShadow` into the filter steps by which the standard defines it.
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
