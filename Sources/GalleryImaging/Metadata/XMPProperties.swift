import GalleryColor
import GalleryRecords

/// What an XMP packet says of its own picture.
///
/// Only the properties of a top-level description count. Deeper ones belong to other things, such as the pictures
/// that `xmpMM:Pantry` lists as ingredients.
struct XMPProperties {
    /// A property's namespace and name, run together.
    enum Name: String {
        case title = "http://purl.org/dc/elements/1.1/title"
        case description = "http://purl.org/dc/elements/1.1/description"
        case creator = "http://purl.org/dc/elements/1.1/creator"
        case rights = "http://purl.org/dc/elements/1.1/rights"
        case alt = "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/AltTextAccessibility"
        case exifTime = "http://ns.adobe.com/exif/1.0/DateTimeOriginal"
        case dateCreated = "http://ns.adobe.com/photoshop/1.0/DateCreated"
        case credit = "http://ns.adobe.com/photoshop/1.0/Credit"
        case webStatement = "http://ns.adobe.com/xap/1.0/rights/WebStatement"
        case commonsLicense = "http://creativecommons.org/ns#license"
        case rating = "http://ns.adobe.com/xap/1.0/Rating"
        case originalDocumentID = "http://ns.adobe.com/xap/1.0/mm/OriginalDocumentID"
    }

    private struct Element {
        /// How far below `rdf:RDF` it lies, if it does.
        var depth: Int?
        /// The property that it is or lies in.
        var property: Name?
        var isDefault: Bool = false
    }

    static let rdf: String = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    private static let descriptionDepth: Int = 1
    private static let propertyDepth: Int = 2

    /// A list's items in order. Among translations, the default one is first.
    private var values: [Name: [String]] = [:]
    private var namespaces: [Substring: String] = [:]

    /// Malformed XML keeps what came before the fault.
    init(_ packet: String) {
        var scanner = XMLScanner(packet)
        var open: [Element] = []
        var text = ""
        while let token = try? scanner.next() {
            switch token {
            case .opening(let name, let attributes, let isEmpty):
                let element = read(name, attributes, in: open.last ?? Element())
                if !isEmpty { open.append(element) }
                text = ""
            case .text(let more):
                text += more
            case .closing:
                if let element = open.popLast() {
                    add(text, to: element.property, isDefault: element.isDefault)
                }
                text = ""
            }
        }
    }

    subscript(name: Name) -> [String] { values[name] ?? [] }

    private mutating func read(_ name: String, _ attributes: [String: String], in parent: Element) -> Element
    {
        let declaration = "xmlns:"
        for (name, value) in attributes where name.hasPrefix(declaration) {
            namespaces[name.dropFirst(declaration.count)] = value
        }
        var element = parent
        element.depth = parent.depth.map { $0 + 1 } ?? (expanded(name) == Self.rdf + "RDF" ? 0 : nil)
        element.isDefault = attributes["xml:lang"] == "x-default"
        if element.depth == Self.descriptionDepth {
            for (name, value) in attributes { add(value, to: Name(rawValue: expanded(name))) }
        } else if element.depth == Self.propertyDepth {
            element.property = Name(rawValue: expanded(name))
            add(attributes["rdf:resource"] ?? "", to: element.property)
        }
        return element
    }

    private func expanded(_ name: String) -> String {
        let prefix = name.prefix { $0 != ":" }
        return (namespaces[prefix] ?? "") + name.dropFirst(prefix.count + 1)
    }

    private mutating func add(_ text: String, to property: Name?, isDefault: Bool = false) {
        guard let property, !text.trimmed.isEmpty else { return }
        let place = isDefault ? 0 : self[property].count
        values[property, default: []].insert(text.trimmed, at: place)
    }
}
