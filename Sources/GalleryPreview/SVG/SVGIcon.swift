import GalleryColor
import GalleryMotion
import GallerySystem

/// The filled paths of a one-color SVG icon. A file that needs more than that to look right is refused.
public struct SVGIcon: Hashable, Sendable {
    /// Why a file cannot be drawn.
    public struct Failure: Error, Hashable, CustomStringConvertible {
        /// What the file uses or lacks.
        public let description: String

        fileprivate static func uses(_ feature: String) -> Failure {
            Failure(
                description:
                    "it uses \(feature), which cannot be drawn; flatten the icon to filled paths in one color"
            )
        }
    }

    private typealias Style = [String: String]

    /// Elements whose content is not drawn where it stands.
    private static let unseen: Set<String> = [
        "title", "desc", "metadata", "defs", "style", "script", "clipPath", "mask", "symbol", "marker",
        "pattern", "filter",
        "linearGradient", "radialGradient",
    ]
    private static let inherited: Set<String> = ["fill", "fill-opacity", "fill-rule", "stroke", "visibility"]
    /// Fills at most this many levels (of 255) apart count as one, since icon sets mix such colors.
    private static let fillTolerance: Double = 4
    private static let geometric: [String] = [
        "transform", "translate", "rotate", "scale", "clip-path", "mask", "filter",
    ]

    /// The paths, in the file's own coordinates.
    public private(set) var parts: [PathDrawing.Part] = []

    /// Reads the text of an SVG file.
    public init(svg text: String) throws(Failure) {
        // For each open element, its name and what its children inherit, or nil if they are not drawn.
        var open: [(name: String, style: Style?)] = []
        var first: Style?
        for token in try Self.tokens(of: text) {
            switch token {
            case .text(let rules):
                if open.last?.name == "style" { try Self.check(styleSheet: rules) }
            case .closing:
                open.removeLast()
            case .opening(let tag, let attributes):
                let name = tag.hasPrefix("svg:") ? String(tag.dropFirst(4)) : tag
                guard name == "svg" || !open.isEmpty else {
                    throw Failure(description: "it is not an SVG file")
                }
                let parent: Style? = open.isEmpty ? [:] : open[open.count - 1].style
                let style = try parent.flatMap { parent throws(Failure) in
                    try Self.style(of: name, attributes, in: parent, isRoot: open.isEmpty)
                }
                if name == "path", let style {
                    try add(attributes["d"] ?? "", style: style)
                    first = first ?? style
                    try Self.check(style, paintsLike: first ?? style)
                }
                open.append((name, style))
            }
        }
        guard parts.contains(where: { $0.path.length > 0 }) else {
            throw Failure(description: "it has no filled <path> to draw")
        }
    }

    private static func tokens(of text: String) throws(Failure) -> [ParsedXML.Token] {
        let document: ParsedXML
        do { document = try ParsedXML(text, for: "read an icon") } catch {
            throw Failure(description: error.message)
        }
        if let fault = document.fault {
            throw Failure(description: "it is not an SVG file, or not well-formed XML: \(fault)")
        }
        return document.tokens
    }

    private static func declarations(_ text: some StringProtocol) -> [(String, String)] {
        text.split(separator: ";").map { $0.split(separator: ":", maxSplits: 1) }.filter { $0.count == 2 }
            .map { ($0[0].trimmed.lowercased(), $0[1].trimmed.lowercased()) }
    }

    /// Throws if a style sheet does more than give everything one fill, since selectors are not evaluated.
    private static func check(styleSheet: String) throws(Failure) {
        let rules = styleSheet.split { $0 == "{" || $0 == "}" }.flatMap(declarations)
        let fills = Set(rules.filter { $0.0 == "fill" }.map(\.1))
        let changesShape = rules.contains {
            (geometric + ["display", "visibility", "stroke", "fill-rule", "d"]).contains($0.0)
                || (["opacity", "fill-opacity"].contains($0.0) && share($0.1) < 1)
        }
        if changesShape || fills.count > 1 || fills.contains("none") { throw .uses("a <style> sheet") }
    }

    private static func style(of name: String, _ attributes: [String: String], in parent: Style, isRoot: Bool)
        throws(Failure) -> Style?
    {
        let own = attributes.mapValues { $0.count < 200 ? $0.trimmed.lowercased() : $0 }.merging(
            declarations(attributes["style"] ?? "")
        ) { $1 }
        var style = parent.merging(own.filter { inherited.contains($0.key) && $0.value != "inherit" }) { $1 }
        style["opacity"] = String(share(parent["opacity"]) * share(own["opacity"]))
        // An element with a namespace prefix holds an editor's own data.
        guard !unseen.contains(name), !name.contains(":"), own["display"] != "none",
            share(style["opacity"]) > 0
        else { return nil }
        let isGroup = isRoot || name == "g" || name == "a"
        let isShape = ["path", "rect", "circle", "ellipse", "polygon"].contains(name)
        // Many icons carry an invisible square that marks their size.
        if isShape,
            style["visibility"] == "hidden"
                || (!isFilled(style) && style["stroke"] ?? "none" == "none")
        {
            return nil
        }
        guard isGroup || name == "path" else { throw .uses("<\(name.prefix(40))>") }
        if let feature = geometric.first(where: { !["none", ""].contains(own[$0] ?? "") }) {
            throw .uses("a \(feature)")
        }
        return style
    }

    /// Parses an opacity, given as a number or a percentage. Anything else counts as opaque.
    private static func share(_ text: String?) -> Double {
        let number = text.flatMap { $0.hasSuffix("%") ? Double($0.dropLast()).map { $0 / 100 } : Double($0) }
        return (number ?? 1).clamped(to: 0...1)
    }

    private static func isFilled(_ style: Style) -> Bool {
        !["none", "transparent"].contains(style["fill"]) && share(style["fill-opacity"]) > 0
    }

    /// Throws if two paths differ in fill or opacity. The effect paints all parts alike, which would change
    /// the meaning of such an icon.
    private static func check(_ style: Style, paintsLike other: Style) throws(Failure) {
        let opacities = [other, style].map { share($0["opacity"]) * share($0["fill-opacity"]) }
        guard 255 * abs(opacities[0] - opacities[1]) <= fillTolerance else {
            throw .uses("more than one opacity")
        }
        let fills = [other, style].map {
            $0["fill"].flatMap { ["currentcolor", "black"].contains($0) ? nil : $0 } ?? "#000"
        }
        let colors = fills.compactMap(SRGBColor.init(hex:))
        let areAlike =
            colors.count == 2 && colors[0].alpha == colors[1].alpha
            && (0..<3).allSatisfy {
                abs(colors[0].levels[$0] - colors[1].levels[$0]).rounded() <= fillTolerance
            }
        guard areAlike || fills[0] == fills[1] else {
            throw .uses("more than one fill color (\(fills[0].prefix(30)) and \(fills[1].prefix(30)))")
        }
    }

    private mutating func add(_ data: String, style: Style) throws(Failure) {
        guard Self.isFilled(style) else { throw .uses("strokes with no fill") }
        do {
            parts.append(
                PathDrawing.Part(
                    try VectorPath(svg: data), fillRule: style["fill-rule"] == "evenodd" ? .evenOdd : .nonzero
                ))
        } catch {
            throw Failure(description: "<path> number \(parts.count + 1) has \(error)")
        }
    }
}
