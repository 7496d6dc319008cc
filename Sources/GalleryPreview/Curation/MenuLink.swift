import GalleryColor
import GalleryRecords

/// A link in the menu of every page.
package struct MenuLink: Sendable {
    /// The only URL schemes that the owner's links may have. None of them can carry a script.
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

    /// Puts `mailto:` before a bare email address, and returns any other text as it is.
    package static func completed(_ url: String) -> String {
        url.contains("@") && !url.contains(":") && !url.contains("/") ? "mailto:" + url : url
    }

    /// Whether the URL is relative to the site's folder.
    var isRelative: Bool { scheme == nil && !url.hasPrefix("/") }

    /// The link as an `a` element. `wayUp` is the relative URL of the site's folder, from the page's.
    func html(wayUp: String) -> String {
        "<a href=\"\(isRelative ? wayUp : "")\(url.forMarkup)\" dir=\"auto\">\(label.forMarkup)</a>"
    }

    /// The URL's scheme: anything before a colon in the first segment, since a browser skips some characters
    /// there. It compares bytes, because a combining mark would make a colon another `Character`.
    private var scheme: String? {
        let segment = url.utf8.prefix { !"/?#".utf8.contains($0) }
        return segment.firstIndex(of: UInt8(ascii: ":")).map {
            String(decoding: segment[..<$0], as: UTF8.self).lowercased()
        }
    }
}
