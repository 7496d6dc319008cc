import GalleryCodecs
import GalleryColor
import GallerySystem

/// The XMP properties of a file's own picture. If several packets have a property, the first one wins.
///
/// Only the properties of a top-level description count. Deeper ones belong to other things, such as the
/// pictures that `xmpMM:Pantry` lists as ingredients.
struct XMPProperties {
    /// A property's namespace and name, run together.
    enum Name: String {
        case title = "http://purl.org/dc/elements/1.1/title"
        case description = "http://purl.org/dc/elements/1.1/description"
        case creator = "http://purl.org/dc/elements/1.1/creator"
        case rights = "http://purl.org/dc/elements/1.1/rights"
        case alt = "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/AltTextAccessibility"
        case exifTime = "http://ns.adobe.com/exif/1.0/DateTimeOriginal"
        case exifDigitized = "http://ns.adobe.com/exif/1.0/DateTimeDigitized"
        case createDate = "http://ns.adobe.com/xap/1.0/CreateDate"
        case dateCreated = "http://ns.adobe.com/photoshop/1.0/DateCreated"
        case sidecarExtension = "http://ns.adobe.com/photoshop/1.0/SidecarForExtension"
        case credit = "http://ns.adobe.com/photoshop/1.0/Credit"
        case webStatement = "http://ns.adobe.com/xap/1.0/rights/WebStatement"
        case commonsLicense = "http://creativecommons.org/ns#license"
        case rating = "http://ns.adobe.com/xap/1.0/Rating"
        case originalDocumentID = "http://ns.adobe.com/xap/1.0/mm/OriginalDocumentID"
    }

    private struct Element {
        /// The element's depth below `rdf:RDF`, or nil if it is outside that.
        var depth: Int?
        /// The property that the element is, or is inside.
        var property: Name?
        var isDefault: Bool = false
        /// The namespace prefixes that the element declares. The default namespace has the empty prefix.
        var prefixes: [Substring] = []
    }

    static let rdf: String = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    private static let descriptionDepth: Int = 1
    private static let propertyDepth: Int = 2
    /// Longer than any namespace in `Name`. Each expanded name copies its namespace, so huge ones are cut.
    private static let longestNamespace: Int = 100
    /// The limit for all packets together. Photoshop's ancestor lists reach it at about the limit on bytes.
    private static let mostElements: Int = 300_000
    /// The most list items that are kept for one property.
    private static let mostItems: Int = 1000

    /// The name of this source in messages, such as "its XMP".
    let name: String
    /// The problem that kept some properties from being read, if any.
    private(set) var fault: String?
    /// Whether the rating may be among the properties that could not be read.
    private(set) var mayHideRating: Bool = false

    /// The properties that are present, even with empty values.
    private(set) var stated: Set<Name> = []

    /// Each property's items in order. Among translations, the default one is first.
    private var values: [Name: [String]] = [:]
    /// For each prefix, the namespaces that the open elements bind it to, outermost first.
    private var namespaces: [Substring: [String]] = [:]
    private var elementsLeft: Int = mostElements

    /// Reads malformed XML up to its fault. Throws only if Expat or memory is missing.
    init(of stored: StoredMetadata, named name: String) throws(ImageError) {
        self.name = name
        var found: [Name: [String]] = [:]
        for packet in stored.xmp where !packet.isEmpty {
            try read(packet)
            found.merge(values) { first, _ in first }
            values = [:]
        }
        values = found
        if stored.isXMPGarbled { fault = "\(name) is not in UTF-8" }
        if let loss = stored.xmpLoss {
            fault = "\(name) \(loss)"
            mayHideRating = self[.rating].isEmpty
        }
    }

    subscript(name: Name) -> [String] { values[name] ?? [] }

    /// Replaces a property's values, unless `newer` is empty or only the same truncated by IPTC's limits.
    mutating func replace(_ name: Name, with newer: [String]) {
        let isSame = newer.count == self[name].count && zip(self[name], newer).allSatisfy { $0.hasPrefix($1) }
        if !newer.isEmpty, !isSame { values[name] = newer }
    }

    /// Reads one packet. Prefixes are resolved here, since Expat would stop at an undeclared one.
    private mutating func read(_ packet: String) throws(ImageError) {
        var open: [Element] = []
        var text = ""
        var isWhole = false
        let document = try ParsedXML(packet, for: "read \(name)", mostElements: elementsLeft)
        elementsLeft -= document.elementCount
        namespaces = [:]
        for token in document.tokens {
            switch token {
            case .opening(let name, let attributes):
                open.append(read(name, attributes, in: open.last ?? Element()))
                text = ""
            case .text(let found):
                text = found
            case .closing:
                let element = open.removeLast()
                add(text, to: element.property, isDefault: element.isDefault)
                for prefix in element.prefixes { namespaces[prefix]?.removeLast() }
                isWhole = isWhole || element.depth == 0
                text = ""
            }
        }
        // Padding and junk often follow the properties, or stand in place of them.
        guard !isWhole, let cause = document.fault, case let bytes = Array(packet.utf8), bytes.mentions("RDF")
        else { return }
        fault =
            elementsLeft < 0
            ? "\(name) has over \(Self.mostElements) elements" : "\(name) is not well-formed XML (\(cause))"
        mayHideRating = mayHideRating || (self[.rating].isEmpty && bytes.mentions("Rating"))
    }

    private mutating func read(_ name: String, _ attributes: [String: String], in parent: Element) -> Element
    {
        var element = parent
        element.prefixes = []
        for (name, value) in attributes where name == "xmlns" || name.hasPrefix("xmlns:") {
            let prefix = name.dropFirst("xmlns:".count)
            namespaces[prefix, default: []].append(
                String(decoding: value.utf8.prefix(Self.longestNamespace), as: UTF8.self))
            element.prefixes.append(prefix)
        }
        element.depth = parent.depth.map { $0 + 1 } ?? (expanded(name) == Self.rdf + "RDF" ? 0 : nil)
        element.isDefault = attributes["xml:lang"] == "x-default"
        // An attribute with no prefix is in no namespace, not even the default one.
        let qualified = attributes.filter { $0.key.contains(":") }
        if element.depth == Self.descriptionDepth {
            for (name, value) in qualified { add(value, to: Name(rawValue: expanded(name))) }
        } else if element.depth == Self.propertyDepth {
            element.property = Name(rawValue: expanded(name))
            add(
                qualified.first { expanded($0.key) == Self.rdf + "resource" }?.value ?? "",
                to: element.property)
        }
        return element
    }

    private func expanded(_ name: String) -> String {
        let parts = name.split(separator: ":", maxSplits: 1)
        let prefix = parts.count == 2 ? parts[0] : ""
        return (namespaces[prefix]?.last ?? "") + (parts.last ?? "")
    }

    private mutating func add(_ text: String, to property: Name?, isDefault: Bool = false) {
        guard let property else { return }
        stated.insert(property)
        guard text.utf8.count <= StoredMetadata.longestText, !text.trimmed.isEmpty,
            self[property].count < Self.mostItems
        else { return }
        let place = isDefault ? 0 : self[property].count
        values[property, default: []].insert(text.trimmed, at: place)
    }
}
