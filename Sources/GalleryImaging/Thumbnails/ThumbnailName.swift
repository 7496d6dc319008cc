import GalleryColor

/// The name that a site gives a thumbnail, such as `0123456789abcdef-860.jpg`.
package struct ThumbnailName {
    /// The folder that such files are in.
    package static let folder: ImagePath = "pictures"
    private static let digitCount: Int = 16

    /// The content's fingerprint, as it is written in the name.
    package let fingerprint: String

    /// Parses a name. Returns nil if it is not the name of a site's thumbnail.
    package init?(_ name: ImagePath) {
        let parts = name.description.split(separator: ".", omittingEmptySubsequences: false)
        let words = parts[0].split(separator: "-")
        guard parts.count == 2, ImageEncoder.all.contains(where: { $0.format.fileExtension == parts[1] }),
            words.count >= 2,
            words[0].count == Self.digitCount, words[0].allSatisfy(\.isHexDigit), Self.isSize(words[1]),
            words.dropFirst(2).allSatisfy({ $0 == "new" })
        else { return nil }
        fingerprint = String(words[0])
    }

    private static func isSize(_ word: Substring) -> Bool {
        Int(word) != nil || ThumbnailOptions.Size(String(word)) != nil
    }
}
