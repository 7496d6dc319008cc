import GalleryColor
import GalleryImaging

/// Gives albums and pictures addresses that last from one version of a site to the next.
struct Addresses {
    /// Something that needs an address.
    struct Claim {
        /// Fingerprints that the ledger may know it by, surest first.
        let marks: [String]
        /// The addresses that it would like, best first. They follow from the thing alone, so that a site that is
        /// built afresh has the same ones.
        let wishes: [String]
    }

    private static let longestAlbumName: Int = 60
    private static let linkLength: Int = 10

    private let remembered: [String: String]
    /// For the next ledger.
    private(set) var given: [(address: String, marks: [String])] = []

    init(remembered: [String: String]) { self.remembered = remembered }

    /// One address a claim, no two the same. Each keeps the one that it had, or gets its first wish that no other has.
    mutating func assign(_ claims: [Claim], avoiding reserved: Set<String> = []) -> [String] {
        var addresses = [String?](repeating: nil, count: claims.count)
        var taken = reserved
        func grant(_ wish: (Claim) -> String?) {
            let open = claims.indices.filter { addresses[$0] == nil }
            for (address, wanting) in Dictionary(grouping: open, by: { wish(claims[$0]) }) {
                guard let address, wanting.count == 1, taken.insert(address).inserted else { continue }
                addresses[wanting[0]] = address
            }
        }
        for rank in 0..<2 {
            grant { $0.marks.dropFirst(rank).first.flatMap { remembered[$0] }.flatMap(Self.checked) }
        }
        for rank in 0..<3 { grant { $0.wishes[min(rank, $0.wishes.count - 1)] } }
        return zip(claims, addresses).map { claim, address in
            // Only copies of one file are left, which nothing but their order tells apart.
            let wish = claim.wishes[claim.wishes.count - 1]
            var address = address
            var number = 0
            while address == nil {
                number += 1
                let numbered = number == 1 ? wish : "\(wish)-\(number)"
                if taken.insert(numbered).inserted { address = numbered }
            }
            given.append((address ?? wish, claim.marks))
            return address ?? wish
        }
    }

    /// The name in lower case, with only its letters and digits, so that it can neither leave the site's folder nor
    /// mean anything in a URL.
    static func claim(forAlbum name: ImagePath) -> Claim {
        var words = name.description.lowercased().split { !$0.isLetter && !$0.isNumber }.joined(
            separator: "-")
        while words.utf8.count > longestAlbumName { words.removeLast() }
        let mark = Fingerprint(Array("album ".utf8) + name.bytes).text
        let unique = (words.isEmpty ? "album" : words) + "-" + mark.prefix(6)
        return Claim(marks: [mark], wishes: words.isEmpty ? [unique] : [words, unique])
    }

    /// A new export of a photo has another content, but the same capture time.
    static func claim(forPicture key: String, taken: CaptureTime?, inAlbum album: String) -> Claim {
        func digest(_ text: String) -> String {
            String(Fingerprint(Fingerprint(text.utf8).text.utf8).text.prefix(linkLength))
        }
        // A date alone is shared by a whole day's pictures.
        let times =
            taken.flatMap { $0.local.contains("T") ? [$0.local, "\($0.local).\($0.fraction)"] : nil } ?? []
        let marks = ([key] + times.suffix(1)).map { digest("\(album) \($0)") }
        return Claim(marks: marks, wishes: (times + [key]).map(digest))
    }

    /// A ledger may have come from anywhere, and an address becomes a file's name.
    private static func checked(_ address: String) -> String? {
        !address.isEmpty && address.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" } ? address : nil
    }
}
