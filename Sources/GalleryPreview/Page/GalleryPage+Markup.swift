import GalleryColor
import GalleryMotion
import GalleryRecords

extension GalleryPage {
    /// An empty icon. Without it, a browser asks the server for a favicon that the site does not have.
    static let noIcon: String = "<link rel=\"icon\" href=\"data:,\">"
    static let goneNote: String = "That picture is no longer here."

    /// Writes the HTML. In a single file, all styles and colors precede the figures, so a partly loaded page
    /// looks right. In a site, nothing that grows with the gallery does, so the first picture never waits.
    func write(figure: (_ page: Int) throws -> PageFigure, to write: (String) throws -> Void) rethrows {
        let ramp = BackgroundRamp(records: records, space: space, style: style, tone: tone)
        let keyframes = PageKeyframes(ramp: ramp, transition: shownTransition)
        let indicator = place.covers == nil ? "<style>\n\(keyframes.indicator)\n</style>\n" : ""
        try write(opening(ramp, coverStyle: keyframes.cover))
        if !place.isInSite { try write(indicator) }
        try write("<main \(galleryAttributes(ramp))>\n")
        if !records.isEmpty { try write("<script>\n\(script)</script>\n") }
        let rows = (place.ratios.isEmpty ? [] : JustifiedRows.lengths).map {
            (name: $0.name, cells: JustifiedRows(ratios: place.ratios, length: $0.length).cells)
        }
        for index in records.indices {
            let markup = FigureMarkup(
                figure: try figure(index), page: self, index: index,
                background: ramp.calculator.color(ofPage: index),
                grid: ramp.ambient?.grid(at: Double(index)), cells: rows.map { ($0.name, $0.cells[index]) })
            try write((place.covers.map { Self.groupMarkup(before: $0[index]) } ?? "") + markup.html)
        }
        try write("</main>\n\(imprint.rights)\(place.isInSite ? indicator : "")</body>\n</html>\n")
    }

    var heading: String { place.album?.title ?? title }
    private var shownTransition: PageTransition { style == .ambient ? .fade : transition }
    private var hasRows: Bool { place.hasRows }

    private var script: String {
        WebSource.script + WebSource.pageScript + (style == .ambient ? WebSource.fieldScript : "")
            + (hasRows ? WebSource.gridScript : "")
    }

    /// The document's title: the picture's `own` title, the album's, and then the site's.
    func fullTitle(after own: String? = nil) -> String {
        [own, heading, heading == title ? nil : title].compactMap { $0 }.joined(separator: " · ")
    }

    var byline: String { imprint.byline(under: [title, heading], wayUp: place.wayUp) }

    /// The alt text of a picture that has none. In other languages, the heading replaces "Picture".
    func plainAlt(at index: Int) -> String { "\(imprint.isEnglish ? "Picture" : heading) \(index + 1)" }

    /// The start of any document of a site, up to its own style.
    func headStart(title: String, color: SRGBColor, rootClass: String) -> String {
        let author = imprint.author.map { "<meta name=\"author\" content=\"\($0.forMarkup)\">\n" } ?? ""
        return """
            <!DOCTYPE html>
            <html lang="\(imprint.language.forMarkup)" class="\(rootClass)">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="theme-color" content="\(color.hex)">
            <title>\(title.forMarkup)</title>
            \(author)\(Self.noIcon)

            """
    }

    private func opening(_ ramp: BackgroundRamp, coverStyle: String) -> String {
        let first = ramp.calculator.color(ofPage: 0)
        var classes: [String] = []
        if records.count < 2 { classes.append("single") }
        if shownTransition != .fade { classes.append("wipes") }
        if style == .ambient, tone == nil { classes.append("mottled") }
        if place.covers != nil { classes.append("overview") }
        let preview = imprint.preview(
            title: heading, site: title, description: introduction.first ?? imprint.author,
            path: place.album?.path ?? "",
            image: place.preview)
        return headStart(title: fullTitle(), color: first, rootClass: hasRows ? "rows" : "paging") + """
            \(preview)<style>
            :root { --gallerybg-color: \(first.hex); --gallerybg-text: \(first.text.hex); }
            \(WebSource.pageStyle)\(hasRows ? WebSource.gridStyle : "")\(coverStyle)
            </style>
            \(imprint.additions)</head>
            <body class="\(classes.joined(separator: " "))">
            <div id="base"><div id="cover"></div></div>
            \(header)
            <p id="gone" role="alert"\(imprint.englishAttribute) hidden>\(Self.goneNote)</p>
            \(place.covers == nil ? controls : "")
            """
    }

    private var header: String {
        // The top folder's own album has the site's title, which is not shown twice.
        let label =
            heading == title ? "aria-label=\"\(title.forMarkup)\">" : "dir=\"auto\">\(title.forMarkup)"
        let home = "<a id=\"home\" href=\"../index.html\" \(label)</a>"
        var words = Self.markup(ofIntroduction: introduction)
        // The paging view has no room for the introduction, so there it is behind a button.
        if !hasRows, !introduction.isEmpty {
            let button = "<summary aria-label=\"Introduction\"\(imprint.englishAttribute)>i</summary>"
            words = "<details>\(button)\(words)</details>"
        }
        let h1 = "<h1 dir=\"auto\">\(heading.forMarkup)</h1>"
        return
            "<header>\(place.album == nil ? "" : home)\(h1)\(hasRows ? byline + words : words + byline)</header>"
    }

    private static func markup(ofIntroduction paragraphs: [String]) -> String {
        let body = paragraphs.map { "<p dir=\"auto\">\($0.forMarkup)</p>" }.joined()
        return body.isEmpty ? "" : "<div class=\"introduction\">\(body)</div>"
    }

    private static func groupMarkup(before cover: Cover) -> String {
        let headings = cover.opens.map { depth, heading in
            // The page's own heading is h1, and HTML ends at h6.
            let tag = "h\(min(depth + 2, 6))"
            return
                "<\(tag) dir=\"auto\">\(heading.title.forMarkup)</\(tag)>\(markup(ofIntroduction: heading.introduction))\n"
        }
        return (cover.endsGroup ? "<hr>\n" : "") + headings.joined()
    }

    private func galleryAttributes(_ ramp: BackgroundRamp) -> String {
        var attributes =
            "id=\"gallery\" tabindex=\"\(hasRows ? -1 : 0)\" aria-label=\"\(heading.forMarkup)\""
        if !hasRows, imprint.isEnglish { attributes += " aria-roledescription=\"carousel\"" }
        attributes += " data-gallerybg-space=\"\(space.rawValue)\" data-count=\"\(records.count)\""
        attributes += " data-of=\"\(imprint.isEnglish ? "of" : "/")\""
        guard !place.isInSite else { return attributes + (imprint.url == nil ? "" : " data-pages") }
        let colors = records.indices.map(ramp.calculator.color(ofPage:)).map { "\($0.hex) \($0.text.hex)" }
        return attributes + " data-colors=\"\(colors.joined(separator: " "))\""
    }

    private var controls: String {
        func button(_ id: String, _ label: String, _ path: String) -> String {
            """
            <button id="\(id)" aria-label="\(label)"\(imprint.englishAttribute)>\
            <svg viewBox="0 0 48 48"><path d="\(path)"/></svg></button>
            """
        }
        let tools = [
            button("magnify", "Zoom", "M28 28l6 6M14 22a8 8 0 1 0 16 0a8 8 0 1 0-16 0"),
            button("full", "Full screen", "M15 21v-6h6M27 15h6v6M33 27v6h-6M21 33h-6v-6"),
            hasRows ? button("close", "Close", "M16 16l16 16M32 16l-16 16") : "",
        ]
        return """
            <footer>
            \(logoMarkup)\(button("previous", "Previous", "M28 15l-9 9 9 9"))
            \(button("next", "Next", "M20 15l9 9-9 9"))
            <nav aria-labelledby="count"><div id="window"><div id="slots"></div><i id="blob"></i></div></nav>
            <div role="status"><span id="count" dir="ltr"></span> <span id="spoken"></span></div>
            <div id="tools">\(tools.joined())</div>
            </footer>
            <div id="zoom" tabindex="-1"></div>

            """
    }

    /// The logo twice: animated, and as a still for visitors who prefer less motion. It has the text's color.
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
