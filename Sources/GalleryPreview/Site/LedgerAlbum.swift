import GalleryColor
import GalleryImaging

/// What the ledger remembers of an album. All of it is public on the pages too.
struct LedgerAlbum: Sendable {
    /// How many digits of a hash go into an address, to tell apart two albums with the same name.
    private static let suffixLength: Int = 6

    /// The headings of the groups that the album is in, and then its own. Version 1.2 stored none.
    let headings: [Heading]
    /// A hash of the headings' titles.
    let mark: String
    /// The album's folder on the site, and its earlier folders, which redirect there.
    var address: String = ""
    var formerAddresses: [String] = []
    /// The address that the album asked for, which may have been taken. Version 1.2 stored none.
    var wish: String?

    init(headings: [Heading]) {
        self.headings = headings
        mark = Self.mark(of: headings)
    }

    /// Reads an album from a line of the ledger. Nil if it has no usable address.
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

    /// Addresses for the album, best first: its title alone, with its group's title, and with a hash.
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
    /// The strings in a list. Empty for any other kind of value.
    var texts: [String] { ((try? asList()) ?? []).compactMap(\.typedText) }
}
