import GalleryColor

/// The ambient background of a page: three rows of gradients, masked into each other as `AmbientGrid` mixes them.
/// The scroll animates nine custom properties, which the gradients read.
enum AmbientLayer {
    static let markup: String = "<div id=\"field\"><i></i><i></i><i></i></div>"

    /// Stops between two cells, which are enough for the easing to look smooth.
    private static let steps: Int = 8

    /// The name of a cell's keyframes and, after two hyphens, of its property.
    static func name(ofCell cell: Int) -> String { "cell-\(cell)" }

    /// Eased shares from 0 to 1, each with its place in the first or the second half, from 0 to 1 overall.
    static func easing(inHalf half: Int) -> [(place: Double, share: Double)] {
        (0...steps).map { step in
            let progress = Double(step) / Double(steps)
            return ((Double(half) + progress) / 2, Math.smoothStep(progress))
        }
    }

    static func css(firstColors colors: [SRGBColor]) -> [String] {
        let properties = colors.indices.map { cell in
            "@property --\(name(ofCell: cell)) { syntax: \"<color>\"; inherits: true; initial-value: \(colors[cell].hex); }"
        }
        let names = colors.indices.map(name).joined(separator: ", ")
        let layout = [
            "#field { animation-name: \(names); }", "#field, #field i { position: fixed; inset: 0; }",
        ]
        return properties + layout + (0..<AmbientGrid.side).map(rule)
    }

    private static func rule(ofRow row: Int) -> String {
        let stops = [0, 1].flatMap { half in
            let left = name(ofCell: AmbientGrid.side * row + half)
            let right = name(ofCell: AmbientGrid.side * row + half + 1)
            return easing(inHalf: half).map {
                "color-mix(in srgb, var(--\(left)), var(--\(right)) \(percent($0.share))) \(percent($0.place))"
            }
        }
        var declarations = "background: linear-gradient(90deg in srgb, \(stops.joined(separator: ", ")));"
        if row > 0 {
            let fade = easing(inHalf: row - 1).map {
                "rgb(0 0 0 / \(percent($0.share))) \(percent($0.place))"
            }
            declarations += " mask-image: linear-gradient(\(fade.joined(separator: ", ")));"
        }
        return "#field i:nth-child(\(row + 1)) { \(declarations) }"
    }

    private static func percent(_ share: Double) -> String { "\((100 * share).text(2))%" }
}
