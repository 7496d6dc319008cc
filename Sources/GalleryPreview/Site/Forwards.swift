import GalleryColor

/// Redirects the old addresses of albums and pictures to their new ones, or says that a picture is gone.
struct Forwards {
    /// For each folder, the picture links that have left it, each with the relative URL of its new folder.
    private var moves: [String: [(link: String, way: String)]] = [:]
    /// For each folder that is no longer an album, the relative URL of the album that replaced it.
    private var successors: [String: String] = [:]
    private let gone: [Ledger.PicturePage]

    init(of ledger: Ledger) {
        gone = ledger.gone
        for album in ledger.albums {
            for folder in album.formerAddresses {
                successors[folder] = Self.way(from: folder, to: album.address)
            }
        }
        var taken = Set(ledger.entries.map { [$0.folder, $0.link ?? ""] })
        for entry in ledger.entries {
            guard let link = entry.link else { continue }
            for folder in entry.formerFolders where taken.insert([folder, link]).inserted {
                let way = Self.way(from: folder, to: entry.folder)
                moves[folder, default: []].append((link, way))
                let hasOwnPage = folder.isEmpty || ledger.album(at: folder) != nil
                if !hasOwnPage, successors[folder] == nil { successors[folder] = way }
            }
        }
    }

    /// The redirect script for the head of a folder's page. Nothing in it needs escaping: a link is only
    /// letters and digits, and a `way` is an encoded URL.
    func script(for folder: String) -> String {
        let successor = successors[folder]
        let exceptions = (moves[folder] ?? []).filter { $0.way != successor }
        guard successor != nil || !exceptions.isEmpty else { return "" }
        let pairs = exceptions.map { "[\"#\($0.link)\",\"\($0.way)\"]" }.joined(separator: ",")
        return """
            <script>{const way=new Map([\(pairs)]).get(location.hash)??"\(successor ?? "")";\
            if(way)location.replace(way+"index.html"+location.hash)}</script>

            """
    }

    /// The redirect pages: one for each former album, and with `forEachPicture`, each moved or gone picture.
    func pages(forEachPicture: Bool) -> [(path: ImagePath, html: String)] {
        var pages = successors.map { folder, way in
            (
                SiteFolder.page("index", in: folder),
                Self.page(to: way + "index.html", script: script(for: folder))
            )
        }
        guard forEachPicture else { return pages }
        for (folder, moves) in moves {
            pages += moves.map {
                (SiteFolder.page($0.link, in: folder), Self.page(to: $0.way + $0.link + ".html"))
            }
        }
        return pages + gone.map { ($0.path, Self.page(forGone: $0.link)) }
    }

    private static func way(from folder: String, to other: String) -> String {
        (folder.isEmpty ? "" : "../") + (other.isEmpty ? "" : ImagePath(other).forURL + "/")
    }

    /// A browser follows the refresh only once the page has loaded, so the script goes first.
    private static func page(to url: String, script: String = "") -> String {
        page(
            saying: "This page has moved.", url: url,
            head: "\(script)<meta http-equiv=\"refresh\" content=\"0; url=\(url)\">")
    }

    /// A removed picture's page. With JavaScript, it redirects to the album, which shows the same note.
    private static func page(forGone link: String) -> String {
        let script = "<script>location.replace(\"index.html#\(link)\")</script>"
        return page(
            saying: GalleryPage.goneNote, url: "index.html",
            head: "<meta name=\"robots\" content=\"noindex\">\n" + script)
    }

    private static func page(saying text: String, url: String, head: String) -> String {
        """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>\(text)</title>
        \(GalleryPage.noIcon)
        \(head)
        </head>
        <body><a href="\(url)">\(text)</a></body>
        </html>

        """
    }
}
