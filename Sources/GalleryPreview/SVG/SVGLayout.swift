import GalleryColor
import GalleryMotion

/// One SVG element. Its attributes hold only numbers, colors and path data, so none needs escaping.
struct SVGElement {
    let name: String
    var attributes: [String: String]
    /// Fixed markup around it, which is how a gradient holds its stops.
    var before: String = ""
    var after: String = ""

    func markup(children: String) -> String {
        let list = attributes.sorted { $0.key < $1.key }.map { " \($0)=\"\($1)\"" }.joined()
        return before + (children.isEmpty ? "<\(name)\(list)/>" : "<\(name)\(list)>\(children)</\(name)>")
            + after
    }

    /// A color as an opaque hex value and an opacity, which more viewers read than hex with alpha.
    static func paint(_ color: SRGBColor, as name: String, opacity: String) -> [String: String] {
        [name: String(color.hex.prefix(7)), opacity: color.alpha.text(3)]
    }
}

/// Turns frames into SVG elements. It remembers each layer's path data, which seldom changes between frames.
struct SVGLayout {
    private typealias Piece = (data: String, start: Double, length: Double)

    private var known: [Int: (path: VectorPath, pieces: [Piece])] = [:]

    mutating func elements(of frame: MotionFrame) -> [SVGElement] {
        // Two decimals are invisible in a frame hundreds of units wide, and a smaller frame needs more.
        let decimals = 2 + [100, 10, 1].count { max(frame.bounds.width, frame.bounds.height) < $0 }
        return frame.layers.enumerated().flatMap { index, layer in
            if known[index]?.path != layer.path {
                known[index] = (layer.path, Self.pieces(of: layer, decimals: decimals))
            }
            return Self.elements(of: layer, pieces: known[index]?.pieces ?? [], id: "shade\(index)")
        }
    }

    /// Dashes start afresh in each subpath, so a stroke is revealed along the whole length only if each has its own.
    private static func pieces(of layer: MotionFrame.Layer, decimals: Int) -> [Piece] {
        guard case .stroke = layer.paint else {
            return [(layer.path.elements.isEmpty ? "M0 0" : layer.path.svgData(decimals: decimals), 0, 0)]
        }
        var start = 0.0
        return layer.path.subpaths.map { subpath in
            let length = subpath.length
            defer { start += length }
            return (subpath.svgData(decimals: decimals), start, length)
        }.filter { $0.length > 0 }
    }

    private static func elements(of layer: MotionFrame.Layer, pieces: [Piece], id: String) -> [SVGElement] {
        func path(_ data: String, _ attributes: [String: String]) -> SVGElement {
            SVGElement(name: "path", attributes: attributes.merging(["d": data]) { $1 })
        }
        let rule = layer.fillRule == .nonzero ? [:] : ["fill-rule": layer.fillRule.rawValue]
        switch layer.paint {
        case .fill(let color):
            return pieces.map {
                path(
                    $0.data, SVGElement.paint(color, as: "fill", opacity: "fill-opacity").merging(rule) { $1 }
                )
            }
        case .gradient(let top, let bottom, let span):
            var stops = [(top, "0"), (bottom, "1")].map { color, offset in
                SVGElement(
                    name: "stop",
                    attributes: SVGElement.paint(color, as: "stop-color", opacity: "stop-opacity").merging([
                        "offset": offset
                    ]) { $1 })
            }
            stops[0].before =
                "<linearGradient id=\"\(id)\" gradientUnits=\"userSpaceOnUse\" x1=\"0\" x2=\"0\" y1=\"\(span.lowerBound.text(3))\" y2=\"\(span.upperBound.text(3))\">"
            stops[1].after = "</linearGradient>"
            return stops + pieces.map { path($0.data, rule.merging(["fill": "url(#\(id))"]) { $1 }) }
        case .stroke(let color, let width, let end):
            let reach = end * (pieces.last.map { $0.start + $0.length } ?? 0)
            let style = [
                "fill": "none", "stroke-width": width.text(3), "stroke-linecap": "round",
                "stroke-linejoin": "round",
            ]
            return pieces.map { piece in
                let shown = reach - piece.start
                var attributes = SVGElement.paint(
                    shown > 0 ? color : .clear, as: "stroke", opacity: "stroke-opacity"
                ).merging(style) { $1 }
                // A finished dash overshoots, so that a viewer's own idea of the length leaves no gap.
                let dash = shown < piece.length * (1 - 1e-9) ? max(shown, 0) : 2 * piece.length
                attributes["stroke-dasharray"] = "\(dash.text(3)) \((2 * piece.length).text(3))"
                return path(piece.data, attributes)
            }
        }
    }
}
