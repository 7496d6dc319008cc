import GalleryColor
import GalleryRecords

/// What every page of a site shares: the author, menu, language, URL, and the user's own markup.
package struct Imprint: Sendable {
    package var author: String?
    /// Where the author can be reached, as a URL with its scheme.
    package var contact: String?
    package var menu: [MenuLink] = []
    package var language: String = "en"
    /// Where the site will live, with a slash at its end.
    package var url: String?
    /// The user's own markup and style.
    package var head: String = ""
    package var css: String = ""

    package init() {}

    var isEnglish: Bool { language.lowercased().split(separator: "-").first == "en" }

    /// Marks our own English labels as such for screen readers, on a page in another language.
    var englishAttribute: String { isEnglish ? "" : " lang=\"en\"" }

    /// The HTML for the author, contact and menu. The author is left out if one of `titles` has the name.
    func byline(under titles: [String], wayUp: String) -> String {
        var parts: [String] = []
        if let author, !titles.contains(where: { Self.title($0, names: author) }) {
            parts.append("<span dir=\"auto\">\(author.forMarkup)</span>")
        }
        if let contact {
            var shown = contact.drop { $0 != ":" }.dropFirst().drop { $0 == "/" }.prefix { $0 != "?" }
            if shown.hasSuffix("/") { shown.removeLast() }
            parts.append("<a href=\"\(contact.forMarkup)\">\(String(shown).forMarkup)</a>")
        }
        let address = parts.isEmpty ? "" : "<address>\(parts.joined(separator: " "))</address>"
        let links = menu.map { $0.html(wayUp: wayUp) }.joined(separator: " ")
        let all = address + (links.isEmpty ? "" : "<nav id=\"menu\">\(links)</nav>")
        return all.isEmpty ? "" : "<div id=\"byline\">\(all)</div>"
    }

    /// Whether a title contains the author's name as whole words, so that "Annapurna" does not name Anna.
    private static func title(_ title: String, names author: String) -> Bool {
        let all = title.plainWords
        let name = author.plainWords
        return !name.isEmpty && all.indices.contains { all[$0...].starts(with: name) }
    }

    var rights: String {
        author.map { "<p id=\"rights\"><span>© <bdi>\($0.forMarkup)</bdi></span></p>\n" } ?? ""
    }

    /// The user's markup and CSS, which come last so that they win. `</` becomes `<\/`, which means the same
    /// in CSS but cannot end the style element.
    var additions: String {
        let style = css.split(separator: "<", omittingEmptySubsequences: false).enumerated().map {
            $0 > 0 && $1.hasPrefix("/") ? "\\" + $1 : String($1)
        }.joined(separator: "<")
        return (css.isEmpty ? "" : "<style>\n\(style)\n</style>\n") + head
    }

    /// The Open Graph tags that give a link its preview. Both paths are relative to the site's folder.
    func preview(
        title: String, site: String, description: String?, path: String, image: PageFigure.Image.File?
    ) -> String {
        guard let url else { return "" }
        let properties: KeyValuePairs<String, String?> = [
            "type": "website", "title": title, "site_name": site, "description": description,
            "url": url + path,
            "image": image.map { url + $0.url }, "image:width": image.map { String($0.width) },
            "image:height": image.map { String($0.height) },
        ]
        let tags = properties.compactMap { name, value in
            value.map { "<meta property=\"og:\(name)\" content=\"\($0.forMarkup)\">\n" }
        }
        return tags.joined() + """
            <meta name="twitter:card" content="summary_large_image">
            <link rel="canonical" href="\((url + path).forMarkup)">

            """
    }
}
