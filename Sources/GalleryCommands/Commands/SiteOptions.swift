import GalleryColor
import GalleryManifests
import GalleryOptions
import GalleryPreview

/// The options of `preview` for a site: its albums, title, author, captions and how it is updated.
enum SiteOptions {
    static let albums = Option.flag(
        "albums",
        help:
            "Make each folder of pictures an album, and index.html their overview. It implies -r, and without --style, a dark ambient background."
    )
    static let url = Option<String>.text(
        "url", "URL", expecting: "the site's address, such as https://example.org/places/",
        help: "Where the site will live, so that a link to it, an album or a picture gets a preview."
    ) { text in
        let parts = text.split(separator: "/", omittingEmptySubsequences: false)
        let isWeb =
            parts.count > 2 && ["http:", "https:"].contains(parts[0].lowercased()) && parts[1].isEmpty
            && !parts[2].isEmpty
        guard isWeb, !text.contains(where: { "?#".contains($0) || $0.isWhitespace }) else { return nil }
        return text.hasSuffix("/index.html")
            ? String(text.dropLast("index.html".count)) : text + (text.hasSuffix("/") ? "" : "/")
    }
    static let captionsFrom = Option.file(
        "captions-from", help: "A CSV file with the columns path, and title, description or alt.")
    static let overwrite = Option.flag(
        "overwrite", help: "Replace or remove a site's pages even if someone has edited them.")
    static let dryRun = Option.flag(
        "dry-run",
        help: "Say which albums and how many pictures a site would gain and lose, and write nothing.")
    static let title = Option<String>.text(
        "title", "TEXT", expecting: "text", help: "The title (default: that in gallery.txt, or Gallery)."
    ) { $0 }
    static let head = Option.file("head", help: "Markup of your own, for the head of every page.")
    static let css = Option.file("css", help: "A style sheet of your own, for every page.")
    private static let author = Option<String>.text(
        "author", "NAME", expecting: "a name", help: "Your name, for every page."
    ) { $0.isEmpty ? nil : $0 }
    private static let contact = Option<String>.text(
        "contact", "URL",
        expecting: "an email address, or a URL that starts with https:, http:, mailto: or tel:",
        help: "Where you can be reached, for every page."
    ) { text in
        let url = MenuLink.completed(text)
        let parts = url.lowercased().split(separator: ":", maxSplits: 1)
        return parts.count == 2 && MenuLink.schemes.contains(String(parts[0])) ? url : nil
    }
    private static let language = Option<String>.text(
        "lang", "TAG", expecting: "a language tag, such as de or pt-BR",
        help: "The language of your titles and captions (default: en)."
    ) { text in
        // The page's script would throw on a language tag that is not well formed.
        let parts = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
        let isPlain = parts.allSatisfy {
            (2...8).contains($0.count) && $0.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
        }
        return isPlain && parts[0].count <= 3 && parts[0].allSatisfy(\.isLetter)
            ? parts.joined(separator: "-") : nil
    }

    static let all: [any AnyOption] = [
        albums, title, author, contact, url, language, dryRun, overwrite, head, css, captionsFrom,
    ]

    static func imprint(for invocation: Invocation) throws -> Imprint {
        var imprint = Imprint()
        imprint.author = invocation[author]
        imprint.contact = invocation[contact]
        imprint.language = invocation[language] ?? imprint.language
        imprint.url = invocation[url]
        imprint.head = try invocation[head].map(TextFile.contents) ?? ""
        imprint.css = try invocation[css].map(TextFile.contents) ?? ""
        return imprint
    }
}
