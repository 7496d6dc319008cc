import GalleryColor
import GalleryImaging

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
    private static let longestAlbumName: Int = 60
    private static let mostWishes: Int = 2

    /// One address a claim, no two the same. Each keeps the one that it had, or gets its first wish that no other has.
    static func assign(_ claims: [Claim], avoiding reserved: Set<String> = []) -> [String] {
        var addresses = [String?](repeating: nil, count: claims.count)
        var taken = reserved
        for (index, claim) in claims.enumerated() {
            if let former = claim.former, taken.insert(former).inserted { addresses[index] = former }
        }
        for rank in 0..<mostWishes {
            let open = claims.indices.filter { addresses[$0] == nil }
            let wanted = Dictionary(grouping: open) { claims[$0].wishes.prefix(rank + 1).last }
            for case (let address?, let wanting) in wanted where wanting.count == 1 {
                if taken.insert(address).inserted { addresses[wanting[0]] = address }
            }
        }
        return zip(claims, addresses).map { claim, address in
            if let address { return address }
            // Only copies of one file are left, which nothing but their order tells apart.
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

    /// What the ledger knows an album by.
    static func mark(ofAlbum name: ImagePath) -> String {
        Fingerprint(Array("album ".utf8) + name.bytes).text
    }

    /// The name in lower case, with only its letters and digits, so that it can neither leave the site's folder nor
    /// mean anything in a URL.
    static func wishes(ofAlbum name: ImagePath) -> [String] {
        var words = name.description.lowercased().split { !$0.isLetter && !$0.isNumber }.joined(
            separator: "-")
        while words.utf8.count > longestAlbumName { words.removeLast() }
        let unique = (words.isEmpty ? "album" : words) + "-" + mark(ofAlbum: name).prefix(6)
        return words.isEmpty ? [unique] : [words, unique]
    }

    /// A short hash. Anyone can try guesses against it, so the text must be one that cannot be guessed.
    static func digest(_ text: String) -> String {
        String(Fingerprint(Fingerprint(text.utf8).text.utf8).text.prefix(linkLength))
    }

    /// A ledger may have come from anywhere, and an address becomes a file's name.
    static func checked(_ address: String) -> String? {
        !address.isEmpty && address.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" } ? address : nil
    }
}
