import GalleryColor
import GalleryMotion
import GalleryRecords

/// A path that is stroked up to some share of its length. Dashes start afresh in each subpath, so the stroke
/// is revealed along the whole length only if each subpath is an element of its own.
struct SVGStroke {
    private struct Look: Equatable {
        let color: SRGBColor
        let width: Double
        let dash: Double
    }

    private struct Piece {
        let data: String
        let start: Double
        let length: Double
        /// The last element that was made, for reuse. Most pieces look as they did in the frame before.
        var latest: (look: Look, element: SVGElement)?
    }

    let path: VectorPath
    private var pieces: [Piece] = []
    private var length: Double = 0

    init(_ path: VectorPath, decimals: Int) {
        self.path = path
        for subpath in path.subpaths {
            let piece = Piece(
                data: subpath.svgData(decimals: decimals), start: length, length: subpath.length)
            if piece.length > 0 { pieces.append(piece) }
            length += piece.length
        }
    }

    mutating func elements(color: SRGBColor, width: Double, end: Double) -> [SVGElement] {
        pieces.indices.map { index in
            let shown = end * length - pieces[index].start
            // A finished dash is too long on purpose, so that no gap shows if a viewer measures differently.
            let isFinished = shown >= pieces[index].length * (1 - 1e-9)
            let dash = isFinished ? 2 * pieces[index].length : max(shown, 0)
            let look = Look(color: shown > 0 ? color : .clear, width: width, dash: dash)
            if let latest = pieces[index].latest, latest.look == look { return latest.element }
            let element = Self.element(for: pieces[index], look: look)
            pieces[index].latest = (look, element)
            return element
        }
    }

    private static func element(for piece: Piece, look: Look) -> SVGElement {
        var attributes = SVGElement.paint(look.color, as: "stroke", opacity: "stroke-opacity")
        attributes["d"] = piece.data
        attributes["fill"] = "none"
        attributes["stroke-width"] = look.width.text(3)
        attributes["stroke-linecap"] = "round"
        attributes["stroke-linejoin"] = "round"
        attributes["stroke-dasharray"] = "\(look.dash.text(3)) \((2 * piece.length).text(3))"
        return SVGElement(name: "path", attributes: attributes)
    }
}
