import GalleryColor
import GalleryImaging
import GalleryRecords

/// Gives albums and pictures addresses that last from one version of a site to the next.
enum Addresses {
    /// An album or a picture that needs an address.
    struct Claim {
        /// The address that it had in the site's last version.
        let former: String?
        /// The addresses that it would like, best first. They depend only on the album or picture itself, so
        /// that a site that is built afresh has the same ones.
        let wishes: [String]
    }

    static let linkLength: Int = 10
    static let longestAlbumName: Int = 60
    /// Names that no album may take: the site's thumbnail folder, and one that servers treat specially.
    static let reserved: Set<String> = [ThumbnailName.folder.description, "cgi-bin"]

    /// Returns a distinct address for each claim: its former one, or else its best wish that is free. Of two
    /// claims with the same wish, the earlier wins, as it would if the later had been added afterward.
    static func assign(_ claims: [Claim], avoiding unavailable: Set<String>) -> [String] {
        var taken = unavailable
        func take(_ address: String?) -> String? { address.flatMap { taken.insert($0).inserted ? $0 : nil } }
        var addresses = claims.map { take($0.former) }
        for rank in 0..<(claims.map(\.wishes.count).max() ?? 0) {
            for index in claims.indices where addresses[index] == nil {
                addresses[index] = take(claims[index].wishes.dropFirst(rank).first)
            }
        }
        return zip(claims, addresses).map { claim, address in
            if let address { return address }
            // The remaining claims, such as copies of one file, differ only in order, so they are numbered.
            let wish = claim.wishes[claim.wishes.count - 1]
            var numbered = wish
            var number = 1
            while !taken.insert(numbered).inserted {
                number += 1
                numbered = "\(wish)-\(number)"
            }
            return numbered
        }
    }

    /// A title as a slug: its letters and digits in lower case, with hyphens between words. It can neither
    /// leave the site's folder nor mean anything special in a URL.
    static func words(of title: String) -> String {
        var words = title.plainWords.joined(separator: "-")
        while words.utf8.count > longestAlbumName || words.hasSuffix("-") { words.removeLast() }
        return words
    }

    /// Checks an `address` from a `gallery.txt`, and lowercases it, since some file systems ignore case.
    static func typed(_ text: String) -> String? {
        let steps = text.lowercased().split(separator: "/").map(String.init)
        guard steps.count == 1, steps[0].count <= longestAlbumName, !reserved.contains(steps[0]) else {
            return nil
        }
        return checked(steps[0])
    }

    /// A short hash. Anyone can try guesses against it, so the text must be one that cannot be guessed.
    static func digest(_ text: String) -> String {
        String(Fingerprint(Fingerprint(text.utf8).text.utf8).text.prefix(linkLength))
    }

    /// Nil unless the address is safe as a file name. A ledger may have come from anywhere.
    static func checked(_ address: String) -> String? {
        !address.isEmpty && address.allSatisfy { $0.isLetter || $0.isNumber || "-_".contains($0) }
            ? address : nil
    }
}
