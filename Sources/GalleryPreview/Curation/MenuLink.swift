import GalleryColor
import GalleryRecords

/// A link in the menu of every page.
package struct MenuLink: Sendable {
    /// The only schemes that a link of the owner's may have. None of them can carry a script.
    package static let schemes: [String] = ["https", "http", "mailto", "tel"]

    let label: String
    let url: String

    /// Nil unless the text is `LABEL | URL`, and the URL is relative or has one of the schemes.
    init?(_ text: String) {
        guard let bar = text.lastIndex(of: "|") else { return nil }
        label = String(text[..<bar]).oneLine
        url = Self.completed(text[bar...].dropFirst().trimmed)
        guard !label.isEmpty, !url.isEmpty, scheme.map(Self.schemes.contains) ?? true else { return nil }
    }

    /// An email address with its scheme, and any other text as it is.
    package static func completed(_ url: String) -> String {
        url.contains("@") && !url.contains(":") && !url.contains("/") ? "mailto:" + url : url
    }

    /// Whether it leads on from the site's folder.
    var isRelative: Bool { scheme == nil && !url.hasPrefix("/") }

    /// `wayUp` leads from the page's folder to that of the site.
    func html(wayUp: String) -> String {
        "<a href=\"\(isRelative ? wayUp : "")\(url.forMarkup)\" dir=\"auto\">\(label.forMarkup)</a>"
    }

    /// Whatever stands before a colon in the first segment, since a browser skips some characters in a scheme.
    /// It goes by bytes, because a combining mark would make a colon another `Character`.
    private var scheme: String? {
        let segment = url.utf8.prefix { !"/?#".utf8.contains($0) }
        return segment.firstIndex(of: UInt8(ascii: ":")).map {
            String(decoding: segment[..<$0], as: UTF8.self).lowercased()
        }
    }
}
