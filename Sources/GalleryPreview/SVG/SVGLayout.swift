import GalleryColor
import GalleryMotion
import GalleryRecords

/// Turns frames into SVG elements. It caches each layer's markup, which seldom changes between frames.
struct SVGLayout {
    private let groups: LayerGroups
    /// The caches, each keyed by the index of a group's first layer.
    private var shapes: [Int: (path: VectorPath, data: String)] = [:]
    private var groupContents: [Int: String] = [:]
    private var strokes: [Int: SVGStroke] = [:]

    init(groups: LayerGroups) { self.groups = groups }

    mutating func elements(of frame: MotionFrame) -> [SVGElement] {
        // Two decimals are invisible in a frame hundreds of units wide, and a smaller frame needs more.
        let decimals = 2 + [100, 10, 1].count { max(frame.bounds.width, frame.bounds.height) < $0 }
        return groups.ranges(layerCount: frame.layers.count).flatMap { range in
            elements(of: frame.layers[range], decimals: decimals)
        }
    }

    private mutating func elements(of layers: ArraySlice<MotionFrame.Layer>, decimals: Int) -> [SVGElement] {
        let index = layers.startIndex
        switch layers[index].paint {
        case .fill(let color):
            let paint = SVGElement.paint(color, as: "fill", opacity: "fill-opacity")
            return [filled(layers, with: paint, decimals: decimals)]
        case .gradient(let top, let bottom, let span):
            let id = "shade\(index)"
            let shape = filled(layers, with: ["fill": "url(#\(id))"], decimals: decimals)
            return Self.gradient(id: id, top: top, bottom: bottom, span: span) + [shape]
        case .stroke(let color, let width, let end):
            if strokes[index]?.path != layers[index].path {
                strokes[index] = SVGStroke(layers[index].path, decimals: decimals)
            }
            return strokes[index]?.elements(color: color, width: width, end: end) ?? []
        }
    }

    private mutating func filled(
        _ layers: ArraySlice<MotionFrame.Layer>, with paint: [String: String], decimals: Int
    )
        -> SVGElement
    {
        let index = layers.startIndex
        guard layers.count == 1 else {
            let content =
                groupContents[index]
                ?? layers.map { layer in
                    Self.path(Self.data(of: layer, decimals: decimals), of: layer, paint: [:]).markup(
                        children: "")
                }.joined()
            groupContents[index] = content
            return SVGElement(name: "g", attributes: paint, content: content)
        }
        let layer = layers[index]
        if shapes[index]?.path != layer.path {
            shapes[index] = (layer.path, Self.data(of: layer, decimals: decimals))
        }
        return Self.path(shapes[index]?.data ?? "", of: layer, paint: paint)
    }

    private static func data(of layer: MotionFrame.Layer, decimals: Int) -> String {
        layer.path.elements.isEmpty ? "M0 0" : layer.path.svgData(decimals: decimals)
    }

    private static func path(_ data: String, of layer: MotionFrame.Layer, paint: [String: String])
        -> SVGElement
    {
        var attributes = paint
        attributes["d"] = data
        if layer.fillRule != .nonzero { attributes["fill-rule"] = layer.fillRule.rawValue }
        return SVGElement(name: "path", attributes: attributes)
    }

    private static func gradient(id: String, top: SRGBColor, bottom: SRGBColor, span: ClosedRange<Double>)
        -> [SVGElement]
    {
        var stops = [(top, "0"), (bottom, "1")].map { color, offset in
            var attributes = SVGElement.paint(color, as: "stop-color", opacity: "stop-opacity")
            attributes["offset"] = offset
            return SVGElement(name: "stop", attributes: attributes)
        }
        let line = "x1=\"0\" x2=\"0\" y1=\"\(span.lowerBound.text(3))\" y2=\"\(span.upperBound.text(3))\""
        stops[0].before = "<linearGradient id=\"\(id)\" gradientUnits=\"userSpaceOnUse\" \(line)>"
        stops[1].after = "</linearGradient>"
        return stops
    }
}
