import GalleryColor
import GalleryRecords

extension GalleryPage {
    /// A picture's own small HTML page. It has the link preview, and without JavaScript shows the picture
    /// with links to its neighbors. With JavaScript, it redirects to the paging view.
    func picturePage(_ figure: PageFigure, at index: Int, neighbors: (previous: String?, next: String?))
        -> String?
    {
        guard let link = figure.link, let image = figure.image else { return nil }
        let record = records[index]
        let caption = Caption(of: figure, record: record, style: captions)
        let own = style.color(of: record) ?? .white
        let color = tone?.applied(to: own) ?? own
        let preview = imprint.preview(
            title: caption.title ?? heading, site: title, description: caption.description ?? imprint.author,
            path: (place.album?.path ?? "") + link + ".html", image: image.preview)
        func step(_ link: String?, _ relation: String, _ arrow: String) -> String {
            link.map { "<a href=\"\($0).html\" rel=\"\(relation)\">\(arrow)</a>" } ?? ""
        }
        let file = image.largest
        let choices = image.srcset(wayUp: place.wayUp)
        return headStart(title: fullTitle(after: caption.title), color: color, rootClass: "picture") + """
            \(preview)<script>location.replace((location.protocol === "file:" ? "index.html" : "./") + "#\(link)")</script>
            <style>
            body { display: grid; grid-template: auto 1fr auto / 100%; box-sizing: border-box; min-height: 100svh; margin: 0; padding: 12px; }
            body { background: \(color.hex); color: \(color.text.hex); font: 15px/20px system-ui, sans-serif; text-align: center; }
            h1 { margin: 0; font-size: 15px; } a { color: inherit; } address > * { margin: 0 6px; }
            #menu { font-size: 13px; } #menu a { margin: 0 6px; } small { margin-top: 6px; }
            body > nav a { display: inline-block; padding: 12px 24px; font-size: 24px; text-decoration: none; }
            figure { margin: auto 0; padding-top: 12px; } small { display: block; } address { font-size: 13px; font-style: normal; }
            img { display: block; margin: 0 auto 8px; width: 100%; height: auto; max-height: 72vh; object-fit: contain; }
            </style>
            \(imprint.additions)</head>
            <body>
            <header><h1 dir="auto"><a href="index.html#\(link)">\(fullTitle().forMarkup)</a></h1>\(byline)</header>
            <figure><img alt="\((caption.alt ?? plainAlt(at: index)).forMarkup)" width="\(file.width)" height="\(file.height)" \
            loading="lazy" srcset="\(choices)" src="\(place.wayUp)\(file.url)"><figcaption dir="auto">\(caption.html ?? "")</figcaption></figure>
            <nav dir="ltr">\(step(neighbors.previous, "prev", "←"))\(step(neighbors.next, "next", "→"))</nav>
            </body>
            </html>

            """
    }
}
