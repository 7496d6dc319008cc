import GalleryColor
import GalleryImaging
import GalleryMotion

/// One self-contained HTML page that shows a gallery, with a background that follows the scroll.
///
/// ```swift
/// var html = ""
/// try GalleryPage(title: "Places", records: records).write(
///     picture: { .embedded(try analyzer.rendition(of: records[$0].path)) }, to: { html += $0 })
/// ```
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
    package var captions: CaptionStyle = .name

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
        try self.write(figure: { PageFigure(try picture($0)) }, to: write)
    }

    /// All that a visitor needs comes before the first figure, so the page is right however little has arrived.
    package func write(figure: (_ page: Int) throws -> PageFigure, to write: (String) throws -> Void) rethrows
    {
        let ramp = BackgroundRamp(records: records, space: space, style: style, tone: tone)
        try write(head(ramp))
        try write(controls(ramp))
        try write(
            """
            <main id="gallery" tabindex="0" aria-label="\(title.forMarkup)" aria-roledescription="carousel" \
            data-gallerybg-space="\(space.rawValue)">

            """)
        if !records.isEmpty { try write("<script>\n\(WebSource.script)\(WebSource.pageScript)</script>\n") }
        for (page, record) in records.enumerated() {
            let markup = FigureMarkup(
                figure: try figure(page), record: record, number: page + 1, captions: captions,
                background: ramp.calculator.color(ofPage: page), grid: ramp.ambient?.grid(at: Double(page)))
            try write(markup.html)
        }
        try write("</main>\n</body>\n</html>\n")
    }

    private var shownTransition: PageTransition { style == .ambient ? .fade : transition }

    private func head(_ ramp: BackgroundRamp) -> String {
        let first = ramp.calculator.color(ofPage: 0)
        var classes: [String] = []
        if records.count < 2 { classes.append("single") }
        if shownTransition != .fade { classes.append("wipes") }
        if style == .ambient, tone == nil { classes.append("mottled") }
        return """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="theme-color" content="\(first.hex)">
            <title>\(title.forMarkup)</title>
            <link rel="icon" href="data:,">
            <style>
            :root { --gallerybg-color: \(first.hex); --gallerybg-text: \(first.text.hex); }
            \(WebSource.pageStyle)\(PageKeyframes(ramp: ramp, transition: shownTransition).css)
            </style>
            </head>
            <body class="\(classes.joined(separator: " "))">
            <div id="base"><div id="cover"></div></div>

            """
    }

    private func controls(_ ramp: BackgroundRamp) -> String {
        let slots = records.indices.map { page -> String in
            let color = ramp.calculator.color(ofPage: page)
            let label = "Page \(page + 1) of \(records.count)"
            let colors = "data-hex=\"\(color.hex)\" data-text=\"\(color.text.hex)\""
            return "<a href=\"#page-\(page + 1)\" aria-label=\"\(label)\" \(colors)></a>\n"
        }
        return """
            <footer>
            \(logoMarkup)<button id="previous" aria-label="Previous"><svg viewBox="0 0 48 48"><path d="M28 15l-9 9 9 9"/></svg></button>
            <button id="next" aria-label="Next"><svg viewBox="0 0 48 48"><path d="M20 15l9 9-9 9"/></svg></button>
            <nav aria-label="Pages"><div id="window"><div id="slots">
            \(slots.joined())</div><i id="blob"></i></div></nav>
            <span id="count" role="status">1 of \(records.count)</span>
            </footer>

            """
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
