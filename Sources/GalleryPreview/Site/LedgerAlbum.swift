import GalleryColor
import GalleryImaging

/// What the ledger remembers of an album. It is all on the pages too.
struct LedgerAlbum: Sendable {
    /// Of a mark, so many digits tell apart two albums of one name.
    private static let suffixLength: Int = 6

    /// Those of its groups, and last its own. Version 1.2 kept none.
    let headings: [Heading]
    /// A hash of their titles.
    let mark: String
    /// Its folder on the site, and those that forward to it.
    var address: String = ""
    var formerAddresses: [String] = []
    /// The address that it asked for, which another album may have had. Version 1.2 kept none.
    var wish: String?

    init(headings: [Heading]) {
        self.headings = headings
        mark = Self.mark(of: headings)
    }

    /// Nil if it has no address that can be used.
    init?(fields: FieldValue) {
        guard let address = fields["address"].typedText.flatMap(Addresses.checked) else { return nil }
        self.address = address
        headings = ((try? fields["headings"].asList()) ?? []).map(Heading.init(fields:))
        mark = fields["marks"].texts.first ?? Self.mark(of: headings)
        formerAddresses = fields["formerAddresses"].texts.compactMap(Addresses.checked)
        wish = fields["wish"].typedText
    }

    /// Version 1.2 hashed the path of the album's folder in the same way.
    static func mark(of headings: [Heading]) -> String {
        Fingerprint("album \(headings.map(\.title).joined(separator: "/"))".utf8).text
    }

    var title: String { headings.last?.title ?? address }
    var allAddresses: [String] { formerAddresses + [address] }

    /// The addresses that it would like, best first: its title, that with its group's, and that with its mark.
    var wishes: [String] {
        let own = Addresses.words(of: title)
        let suffix = "-" + mark.prefix(Self.suffixLength)
        guard !own.isEmpty else { return ["album-" + Addresses.digest(title).prefix(Self.suffixLength)] }
        let group = Addresses.words(of: headings.dropLast().last?.title ?? "")
        return [own] + (group.isEmpty ? [] : ["\(own)-\(group)"]) + [own + suffix]
    }

    var fields: FieldValue {
        FieldValue(object: [
            "address": .text(address), "wish": wish.map(FieldValue.text),
            "formerAddresses": formerAddresses.isEmpty ? nil : .list(formerAddresses.map(FieldValue.text)),
            "headings": .list(headings.map(\.fields)),
        ])
    }
}

extension FieldValue {
    /// Those in a list, and none for any other value.
    var texts: [String] { ((try? asList()) ?? []).compactMap(\.typedText) }
}
