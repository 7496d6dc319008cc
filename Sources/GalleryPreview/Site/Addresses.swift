import GalleryColor
import GalleryImaging
import GalleryRecords

/// Gives albums and pictures addresses that last from one version of a site to the next.
enum Addresses {
    /// Something that needs an address.
    struct Claim {
        /// The one that it had in the last version.
        let former: String?
        /// The addresses that it would like, best first. They follow from the thing alone, so that a site that is
        /// built afresh has the same ones.
        let wishes: [String]
    }

    static let linkLength: Int = 10
    static let longestAlbumName: Int = 60
    /// The folder that a site has of its own, and one that servers treat apart.
    static let reserved: Set<String> = [ThumbnailName.folder.description, "cgi-bin"]

    /// One address a claim, no two the same. Each keeps the one that it had, or gets its best wish that is free. Of two
    /// with the same wish, the earlier gets it, as it would have if the later had been added afterward.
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
            // Nothing but their order tells apart those that are left, such as copies of one file.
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

    /// A title in lower case, with only its letters and digits, so that it can neither leave the site's folder nor
    /// mean anything in a URL.
    static func words(of title: String) -> String {
        var words = title.plainWords.joined(separator: "-")
        while words.utf8.count > longestAlbumName || words.hasSuffix("-") { words.removeLast() }
        return words
    }

    /// What an `address` in a `gallery.txt` stands for. It is in lower case, since some disks tell no case apart.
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

    /// A ledger may have come from anywhere, and an address becomes a file's name.
    static func checked(_ address: String) -> String? {
        !address.isEmpty && address.allSatisfy { $0.isLetter || $0.isNumber || "-_".contains($0) }
            ? address : nil
    }
}
