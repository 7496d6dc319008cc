/// A tiny picture as a `data:` URL, which a page can show with no decoder of its own.
enum Placeholder {
    /// The most bytes of pixel rows. With PNG's 68 bytes of overhead, the URL stays under 1,000 characters.
    private static let mostPixelBytes: Int = 660
    private static let longestSide: Int = 24

    static func url(of sketch: Sketch) -> String {
        let picture = sketch.picture
        let longer = max(picture.width, picture.height)
        let channels = picture.isOpaque ? 3 : 4
        let sizes = (1...min(longer, longestSide)).map { side in
            [sketch.shape.width, sketch.shape.height].map { max((2 * $0 * side + longer) / (2 * longer), 1) }
        }
        // Each row of a PNG starts with a byte that names its filter.
        let size = sizes.last { (1 + channels * $0[0]) * $0[1] <= mostPixelBytes } ?? [1, 1]
        return picture.averaged(width: size[0], height: size[1]).dataURL
    }

    /// Whether text is exactly a base64 PNG URL, so that it cannot break out of a string in HTML or CSS.
    static func isWellFormed(_ text: String) -> Bool {
        text.hasPrefix(SmallPicture.dataURLStart)
            && Base64.bytes(text.dropFirst(SmallPicture.dataURLStart.count)) != nil
    }
}

extension ExtraDefinition {
    static let placeholder = ExtraDefinition(
        style: .url, source: .sketch { .text(Placeholder.url(of: $0)) },
        accepts: { (try? Placeholder.isWellFormed($0.asText())) == true })
}

extension MeasuredImage {
    /// The whole picture as a tiny PNG in a `data:` URL, ready for `src` or `background`.
    public var placeholder: String? { extras.text(.placeholder) }
}
