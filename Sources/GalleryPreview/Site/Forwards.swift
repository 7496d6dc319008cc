import GalleryColor

/// Leads the links of pictures that have moved to another album from their old addresses to the new ones.
struct Forwards {
    /// For each folder, the links that have left it, each with the way from there to its folder now.
    private var moves: [String: [(link: String, way: String)]] = [:]

    init(_ entries: [LedgerEntry]) {
        var taken = Set(entries.map { [$0.folder, $0.link ?? ""] })
        for entry in entries {
            guard let link = entry.link else { continue }
            for folder in entry.formerFolders where taken.insert([folder, link]).inserted {
                let way = (folder.isEmpty ? "" : "../") + ImagePath(entry.folder).forURL + "/"
                moves[folder, default: []].append((link, way))
            }
        }
    }

    /// For the head of a folder's page. A link is only letters and digits, and a way is an encoded URL.
    func script(for folder: String) -> String {
        guard let moves = moves[folder] else { return "" }
        let pairs = moves.map { "[\"#\($0.link)\",\"\($0.way)\"]" }.joined(separator: ",")
        return """
            <script>{const way=new Map([\(pairs)]).get(location.hash);\
            if(way)location.replace(way+"index.html"+location.hash)}</script>

            """
    }

    /// The pages that only lead elsewhere: one for each folder that is no album any more, and perhaps one for each link.
    func pages(besides albums: Set<String>, forEachPicture: Bool) -> [(path: ImagePath, html: String)] {
        var pages: [(path: ImagePath, html: String)] = []
        for (folder, moves) in moves {
            for (link, way) in moves where forEachPicture {
                pages.append((SiteFolder.page(link, in: folder), Self.page(to: way + link + ".html")))
            }
            guard !albums.contains(folder) else { continue }
            let html = Self.page(to: moves[0].way + "index.html", script: script(for: folder))
            pages.append((SiteFolder.page("index", in: folder), html))
        }
        return pages
    }

    /// A browser follows the refresh only once the page has loaded, so the script goes first.
    private static func page(to url: String, script: String = "") -> String {
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <title>Moved</title>
        \(GalleryPage.noIcon)
        \(script)<meta http-equiv="refresh" content="0; url=\(url)">
        </head>
        <body><a href="\(url)">This page has moved.</a></body>
        </html>

        """
    }
}
