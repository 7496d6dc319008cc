import GalleryColor
import GalleryImaging
import GalleryMotion

/// One self-contained HTML page that shows a gallery, with a background that follows the scroll.
public struct GalleryPage: Sendable {
    /// What a page of the gallery shows.
    public enum Picture: Sendable {
        /// A picture stored in the HTML.
        case embedded(Rendition)
        /// A picture that loads lazily from a file, by its path from the HTML's folder. The size is the upright one.
        case linked(ImagePath, width: Int, height: Int)
        /// Words in place of a picture that could not be read.
        case note(String)
        /// Nothing but the background.
        case blank
    }

    /// The title of the document.
    public var title: String
    /// One record a page, which gives its name and color.
    public var records: [ImageRecord]
    /// Where a fade mixes colors.
    public var space: BlendSpace
    /// How the background changes between pages.
    public var transition: PageTransition
    /// A logo that draws itself as the page opens.
    public var logo: SVGIcon?
    /// What stands behind each picture. The records must include its field. An ambient background always fades.
    public var style: BackgroundStyle = .average
    /// The band of lightness that the background keeps to.
    public var tone: BackgroundTone?

    /// Creates a page.
    public init(
        title: String = "Gallery", records: [ImageRecord], space: BlendSpace = .srgb,
        transition: PageTransition = .fade, logo: SVGIcon? = nil
    ) {
        self.title = title
        self.records = records
        self.space = space
        self.transition = transition
        self.logo = logo
    }

    /// Hands the HTML to `write` in pieces. It asks for each page's picture in turn, so only one is held at a time.
    public func write(picture: (_ page: Int) throws -> Picture, to write: (String) throws -> Void) rethrows {
        let ramp = BackgroundRamp(records: records, space: space, style: style, tone: tone)
        let isAmbient = style == .ambient
        try write(
            """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(title.forMarkup)</title>
            <link rel="icon" href="data:,">
            <style>
            \(PageStyle.layout)
            \(PageKeyframes(ramp: ramp, transition: isAmbient ? .fade : transition).css)
            </style>
            </head>
            <body>
            <div id="base"><div id="cover"></div></div>\(isAmbient ? AmbientLayer.markup : "")
            <main id="gallery" tabindex="0" aria-label="\(title.forMarkup)" aria-roledescription="carousel">

            """)
        for page in records.indices {
            try write(figure(page, picture: picture(page), background: ramp.calculator.color(ofPage: page)))
        }
        try write(
            "</main>\n<footer>\n\(logoMarkup)\(indicator)</footer>\n<script>\n\(PageScript.source)\n</script>\n</body>\n</html>\n"
        )
    }

    private func figure(_ page: Int, picture: Picture, background: SRGBColor) -> String {
        let record = records[page]
        let name = record.path.name.description.forMarkup
        let isCutout = (record.coverage ?? 1) < 1
        // A shadow sets a logo off from any background but a dark one, which takes a glow.
        let edge = background.contrast(with: .black) < 3 ? "#fff" : "#000b"
        func image(_ source: String, _ width: Int, _ height: Int, attributes: String = "") -> String {
            let ratio = (Double(width) / Double(max(height, 1))).text(6)
            let look = isCutout ? "class=\"cutout\" style=\"--edge:\(edge);" : "style=\""
            return
                "<img alt=\"\(name)\" width=\"\(width)\" height=\"\(height)\" \(look)--ratio:\(ratio)\"\(attributes) src=\"\(source)\">"
        }
        let content: String =
            switch picture {
            case .embedded(let file):
                image("data:\(file.mediaType);base64,\(Base64.text(file.bytes))", file.width, file.height)
            case .linked(let path, let width, let height):
                image(path.forURL, width, height, attributes: " loading=\"lazy\" decoding=\"async\"")
            case .note(let text): "<p><strong>This picture cannot be shown</strong>\(text.forMarkup)</p>"
            case .blank: ""
            }
        let hex = record.color?.hex
        let details = [hex ?? "no color", record.status == .partial ? "cut short" : nil].compactMap { $0 }
            .joined(separator: " · ")
        let caption = (name == hex ? "" : "<b dir=\"auto\">\(name)</b> ") + "<span>\(details)</span>"
        return
            "<figure id=\"page-\(page + 1)\"><div>\(content)</div><figcaption>\(caption)</figcaption></figure>\n"
    }

    private var indicator: String {
        let slots = records.indices.map { page in
            "<a href=\"#page-\(page + 1)\" aria-label=\"Page \(page + 1) of \(records.count): \(records[page].path.name.description.forMarkup)\"></a>"
        }
        return
            "<nav aria-label=\"Pages\"><div id=\"slots\">\n\(slots.joined(separator: "\n"))\n</div><i id=\"blob\"></i></nav>\n"
    }

    /// The logo twice: as it draws itself, and finished, for those who prefer less motion. Its color is the text's.
    private var logoMarkup: String {
        guard let logo else { return "" }
        let bounds = VectorRect(width: 120, height: 120)
        var drawing = PathDrawing(parts: logo.parts, fittedTo: bounds.inset(by: 4))
        drawing.timeline.tracks[.gradient] = nil
        drawing.fillColor = .black
        drawing.strokeWidth = 2.5
        let duration = drawing.timeline.duration
        let frame = { MotionFrame(bounds: bounds, layers: drawing.frame(at: $0).layers.filter(\.isFlat)) }
        let moving = SVGWriter.animation(duration: duration, repeats: false, frame: frame)
        let still = SVGWriter.still(frame(duration))
        return "<div id=\"logo\" role=\"img\" aria-label=\"Logo\">\(moving)\(still)</div>\n"
    }
}

extension MotionFrame.Layer {
    fileprivate var isFlat: Bool { if case .gradient = paint { false } else { true } }
}
