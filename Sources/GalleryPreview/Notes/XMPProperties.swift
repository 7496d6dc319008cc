import GalleryColor

/// The properties of an XMP packet that describe or credit a picture, by their names without a prefix.
struct XMPProperties {
    static let dublinCore: String = "http://purl.org/dc/elements/1.1/"
    private static let iptcCore: String = "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"

    /// A list's items in order. Among translations, the default one is first.
    private var values: [String: [String]] = [:]
    private var prefixes: Set<Substring> = []

    /// Malformed XML keeps what came before the fault.
    init(_ packet: String) {
        var scanner = XMLScanner(packet)
        // For each open element, the property that it is or lies in.
        var open: [(property: String?, isDefault: Bool)] = []
        var text = ""
        while let token = try? scanner.next() {
            switch token {
            case .opening(let name, let attributes, let isEmpty):
                read(attributes)
                text = ""
                guard !isEmpty else { continue }
                open.append(
                    (property(named: name) ?? open.last?.property, attributes["xml:lang"] == "x-default"))
            case .text(let more):
                text += more
            case .closing:
                if let element = open.popLast(), let property = element.property {
                    add(text, to: property, isDefault: element.isDefault)
                }
                text = ""
            }
        }
    }

    subscript(name: String) -> [String]? { values[name] }

    private mutating func read(_ attributes: [String: String]) {
        let declaration = "xmlns:"
        for (name, value) in attributes where name.hasPrefix(declaration) {
            if value == Self.dublinCore || value == Self.iptcCore {
                prefixes.insert(name.dropFirst(declaration.count))
            }
        }
        for (name, value) in attributes {
            if let property = property(named: name) { add(value, to: property, isDefault: false) }
        }
    }

    private func property(named name: String) -> String? {
        let parts = name.split(separator: ":")
        return parts.count == 2 && prefixes.contains(parts[0]) ? String(parts[1]) : nil
    }

    private mutating func add(_ text: String, to property: String, isDefault: Bool) {
        guard !text.trimmed.isEmpty else { return }
        let place = isDefault ? 0 : values[property]?.count ?? 0
        values[property, default: []].insert(text.trimmed, at: place)
    }
}
