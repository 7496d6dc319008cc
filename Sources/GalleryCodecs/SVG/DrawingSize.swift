import GalleryColor

/// Converts a drawing's lengths to pixels, and finds the size that it would have as an `<img>`.
struct DrawingSize {
    static let defaultFontSize: Double = 16
    private static let defaultSize = SIMD2<Double>(300, 150)
    private static let pixelsAUnit: [String: Double] = [
        "": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96 / 72, "pc": 16,
    ]
    /// An `ex` depends on the font, and this is what CSS assumes where that is unknown.
    private static let emsAUnit: [String: Double] = ["em": 1, "rem": 1, "ex": 0.5, "ch": 0.5]

    /// The root's font size, in pixels.
    let fontSize: Double

    /// The root's font size, from its text. Nil for a keyword.
    static func fontSize(_ text: String) -> Double? {
        let share = text.hasSuffix("%") ? Double(text.dropLast()) : nil
        return share.map { defaultFontSize * $0 / 100 } ?? DrawingSize(fontSize: defaultFontSize).pixels(text)
    }

    /// A length in pixels. Nil for a percentage or a viewport unit, and for text that is no length.
    func pixels(_ length: String) -> Double? {
        let text = length.trimmed.lowercased()
        let unit = String(text.reversed().prefix(while: \.isLetter).reversed())
        guard let number = Double(text.dropLast(unit.count)), number >= 0,
            let scale = Self.pixelsAUnit[unit] ?? Self.emsAUnit[unit].map({ $0 * fontSize })
        else { return nil }
        return number * scale
    }

    /// The view box gives a missing side, and with neither side it is fitted into the default size.
    func size(of root: Drawing.Attributes) throws(ImageError) -> SIMD2<Double> {
        let box = (root["viewBox"] ?? "").split { $0 == "," || $0.isWhitespace }.compactMap { Double($0) }
        let keepsShape = root["preserveAspectRatio"] != "none"
        let ratio = keepsShape && box.count == 4 && box[2] > 0 && box[3] > 0 ? box[2] / box[3] : nil
        let statedHeight = root["height"].flatMap(pixels)
        let fittedWidth = ratio.map { ratio in
            statedHeight.map { $0 * ratio } ?? min(Self.defaultSize.x, Self.defaultSize.y * ratio)
        }
        let width = root["width"].flatMap(pixels) ?? fittedWidth ?? Self.defaultSize.x
        let height = statedHeight ?? ratio.map { width / $0 } ?? Self.defaultSize.y
        guard width > 0, height > 0, width.isFinite, height.isFinite else {
            throw .damaged("SVG", "it has no size")
        }
        return SIMD2(width, height)
    }
}
