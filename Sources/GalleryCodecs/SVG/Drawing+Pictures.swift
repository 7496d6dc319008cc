import GalleryColor

/// Turns a picture file into an upright PNG or JPEG in sRGB. Throws if it is damaged or past the limits.
package typealias PictureConverter = ([UInt8], ImageLimits) throws(ImageError) -> Thumbnail

/// librsvg leaves out an embedded picture that is damaged, mislabeled or in a newer format, and ignores its
/// color space and orientation. So each goes through our own decoders first.
extension Drawing {
    /// For all of a drawing's pictures together.
    private static let mostEmbeddedPixels: Int = 128_000_000
    private static let mostNesting: Int = 4
    /// Browsers show the formats in both sets. The basic ones are read even if only SVG was asked for.
    private static let basicFormats: Set<String> = ["jpeg", "png", "gif", "bmp"]
    private static let otherFormats: Set<String> = ["webp", "avif", "jxl", "ico"]

    /// A picture as librsvg is to get it.
    private typealias Picture = (mediaType: String, data: [UInt8], size: SIMD2<Double>)

    mutating func convertPictures(
        within limits: ImageLimits, nesting: Int = 0, with convert: PictureConverter,
        clock: DrawingClock
    ) throws(ImageError) {
        for (index, token) in tokens.enumerated() {
            guard case .opening(let name, var attributes) = token,
                ["image", "feImage"].contains(name.localName),
                let link = attributes.link, let bytes = try Self.contents(ofDataURL: link.value)
            else { continue }
            try clock.check()
            let format = bytes.withUnsafeBytes { ImageFormat.recognize(ByteSource(borrowing: $0)) }
            let picture: Picture
            if format?.id == ImageFormat.svg.id {
                guard nesting < Self.mostNesting else {
                    throw .notDrawn("drawings that are nested too deeply")
                }
                var inner = try Drawing(bytes, clock: clock)
                guard inner.background == nil else { throw .notDrawn("a background in an embedded drawing") }
                inner.embeddedPixels = embeddedPixels
                try inner.convertPictures(
                    within: limits, nesting: nesting + 1, with: convert, clock: clock)
                embeddedPixels = inner.embeddedPixels
                picture = ("image/svg+xml", inner.markup, inner.size)
            } else {
                picture = try converted(bytes, in: format, within: limits, with: convert)
            }
            attributes[link.key] = "data:\(picture.mediaType);base64,\(Base64.text(picture.data))"
            if name.localName == "image" { try Self.addMissingSides(to: &attributes, size: picture.size) }
            tokens[index] = .opening(name: name, attributes: attributes)
        }
    }

    private mutating func converted(
        _ bytes: [UInt8], in format: ImageFormat?, within limits: ImageLimits, with convert: PictureConverter
    ) throws(ImageError) -> Picture {
        if let format, !Self.basicFormats.contains(format.id), !Self.otherFormats.contains(format.id) {
            throw .notDrawn("an embedded \(format.title), which browsers do not show")
        }
        let allowed = ImageFormat.all.filter { $0.isAmong(limits.formats) }.map(\.id)
        let pixelsLeft = min(limits.pixels, Self.mostEmbeddedPixels) - embeddedPixels
        let picture: Thumbnail
        do {
            picture = try convert(
                bytes, ImageLimits(pixels: pixelsLeft, formats: Self.basicFormats.union(allowed)))
        } catch {
            let code: ImageError.Code = error.code == .notAnImage ? .corrupt : error.code
            throw ImageError(code, "a picture in the drawing cannot be read: \(error.message)")
        }
        embeddedPixels += picture.width * picture.height
        return (picture.format.mediaType, picture.data, SIMD2(Double(picture.width), Double(picture.height)))
    }

    /// Fills in a missing width or height to keep the picture's shape. librsvg would use its size in pixels.
    private static func addMissingSides(to attributes: inout Attributes, size: SIMD2<Double>)
        throws(ImageError)
    {
        let lengths = DrawingSize(fontSize: DrawingSize.defaultFontSize)
        let scaleOfWidth = attributes["width"].flatMap(lengths.pixels).map { $0 / size.x }
        let scaleOfHeight = attributes["height"].flatMap(lengths.pixels).map { $0 / size.y }
        guard
            scaleOfWidth ?? scaleOfHeight != nil
                || (attributes["width"] == nil) == (attributes["height"] == nil)
        else {
            throw .notDrawn("an <image> with only one side, in percent")
        }
        let scaled = size * (scaleOfWidth ?? scaleOfHeight ?? 1)
        attributes["width"] = attributes["width"] ?? "\(scaled.x)"
        attributes["height"] = attributes["height"] ?? "\(scaled.y)"
    }

    /// The bytes of a data URL, or nil for any other. Like a browser, it ignores the stated media type.
    private static func contents(ofDataURL url: String) throws(ImageError) -> [UInt8]? {
        let bytes = Array(url.utf8.drop { $0 <= UInt8(ascii: " ") })
        guard let comma = bytes.firstIndex(of: UInt8(ascii: ",")),
            case let head = String(decoding: bytes[..<comma], as: UTF8.self).lowercased().trimmed,
            head.hasPrefix("data:")
        else { return nil }
        var body: [UInt8] = []
        var rest = bytes[(comma + 1)...]
        while let byte = rest.popFirst() {
            let escaped = byte == UInt8(ascii: "%") ? Hex.bytes(rest.prefix(2))?.first : nil
            if escaped != nil { rest.removeFirst(2) }
            body.append(escaped ?? byte)
        }
        guard head.hasSuffix("base64") else { return body.isEmpty ? nil : body }
        guard let data = Base64.bytes(String(decoding: body.filter { $0 > UInt8(ascii: " ") }, as: UTF8.self))
        else {
            throw .damaged("SVG", "a picture in it is not valid base64")
        }
        return data.isEmpty ? nil : data
    }
}
