import GalleryColor
import GalleryRecords

/// How `at` prints a background.
enum BackgroundFormat: String, CaseIterable {
    case hex, rgb, json, css

    func line(
        at offset: Double, of calculator: BackgroundCalculator, ambient: AmbientGrid?, showsSwatch: Bool
    ) -> String {
        let color = calculator.color(at: offset)
        let bytes = color.bytes
        let alpha = color.alpha.rounded(places: 4)
        let swatch = showsSwatch ? color.swatch() + " " : ""
        switch self {
        case .hex:
            return swatch + color.hex
        case .rgb:
            let channels = "\(bytes.x), \(bytes.y), \(bytes.z)"
            return swatch + (alpha == 1 ? "rgb(\(channels))" : "rgba(\(channels), \(alpha.compactText))")
        case .css:
            return ambient?.css ?? color.hex
        case .json:
            let position = calculator.position(at: offset)
            return FieldValue(object: [
                "offset": .number(offset), "page": FieldValue(position.page),
                "next": FieldValue(position.next),
                "fraction": .number(position.fraction), "hex": FieldValue(color),
                "rgb": FieldValue(levels: color.roundedLevels), "alpha": .number(alpha),
                "text": FieldValue(color.text), "current": FieldValue(position.current),
                "ambient": ambient.map { .list($0.colors.map(FieldValue.init)) },
            ]).json
        }
    }
}
