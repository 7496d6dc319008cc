import GalleryColor
import GalleryRecords

/// One SVG element. Its attributes hold only numbers, colors and path data, so none needs escaping.
struct SVGElement: Equatable {
    let name: String
    var attributes: [String: String]
    /// Fixed markup before and after the element, which is how a gradient encloses its stops.
    var before: String = ""
    var after: String = ""
    /// Fixed markup inside the element, which is how a group holds its paths.
    var content: String = ""

    func markup(children: String) -> String {
        let children = children + content
        let list = attributes.sorted { $0.key < $1.key }.map { " \($0)=\"\($1)\"" }.joined()
        return before + (children.isEmpty ? "<\(name)\(list)/>" : "<\(name)\(list)>\(children)</\(name)>")
            + after
    }

    /// A color as an opaque hex value and an opacity, which more viewers read than hex with alpha.
    static func paint(_ color: SRGBColor, as name: String, opacity: String) -> [String: String] {
        [name: String(color.hex.prefix(7)), opacity: color.alpha.text(3)]
    }
}
