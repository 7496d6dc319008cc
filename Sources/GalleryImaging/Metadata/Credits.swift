import GalleryCodecs
import GalleryColor
import GalleryRecords

/// A picture's authorship and rights. No other metadata goes into a thumbnail, so its location cannot leak.
package struct Credits: Equatable, Sendable {
    package var creators: [String] = []
    package var copyright: String?
    /// The credit line, and the URL of the license.
    package var line: String?
    package var license: String?

    package var creator: String? { creators.isEmpty ? nil : creators.joined(separator: "; ") }

    /// The credits as text for a fingerprint. A sidecar can change them while the picture's bytes do not.
    package var key: String { Hex.text(xmp) }
}

extension Credits {
    private static let artistTag: Int = 315
    private static let copyrightTag: Int = 33_432
    /// In Unicode scalars. Four texts of this length still fit in one JPEG segment after escaping.
    private static let longestCredit: Int = 2000
    private static let mostCreators: Int = 100

    private static func shortened(_ text: String) -> String {
        String(String.UnicodeScalarView(text.oneLine.unicodeScalars.prefix(longestCredit)))
    }

    /// The credits as Exif: one big-endian IFD, then the texts that do not fit in an entry's four bytes.
    var exif: [UInt8] {
        guard creator != nil || copyright != nil else { return [] }
        let textType = 2
        let fields = [(Self.artistTag, creator), (Self.copyrightTag, copyright)].compactMap { tag, text in
            text.map { (tag: tag, bytes: Array(Self.shortened($0).utf8) + [0]) }
        }
        var directory = Array("MM\0*\0\0\0\u{8}".utf8) + [UInt8](bigEndian: fields.count, size: 2)
        let textsStart = directory.count + 12 * fields.count + 4
        var texts: [UInt8] = []
        for field in fields {
            directory += [UInt8](bigEndian: field.tag, size: 2)
            directory += [UInt8](bigEndian: textType, size: 2)
            directory += [UInt8](bigEndian: field.bytes.count)
            if field.bytes.count <= 4 {
                directory += (field.bytes + [0, 0, 0]).prefix(4)
            } else {
                directory += [UInt8](bigEndian: textsStart + texts.count)
                texts += field.bytes
                // Values start at even offsets.
                if !texts.count.isMultiple(of: 2) { texts.append(0) }
            }
        }
        let noNextDirectory = [UInt8](bigEndian: 0)
        return directory + noNextDirectory + texts
    }

    /// The credits as XMP, which search engines read. Exif also has no way to mark its text as Unicode.
    var xmp: [UInt8] {
        guard self != Credits() else { return [] }
        func element(_ name: String, _ text: String?, in list: (start: String, end: String) = ("", ""))
            -> String
        {
            text.map { "<\(name)>\(list.start)\(Self.shortened($0).forMarkup)\(list.end)</\(name)>" } ?? ""
        }
        var room = Self.longestCredit
        let fitting = creators.prefix(Self.mostCreators).prefix { name in
            defer { room -= name.unicodeScalars.count }
            return room == Self.longestCredit || name.unicodeScalars.count <= room
        }
        let names = fitting.map { element("rdf:li", $0) }
        let translation = ("<rdf:Alt><rdf:li xml:lang='x-default'>", "</rdf:li></rdf:Alt>")
        let properties = [
            names.isEmpty ? "" : "<dc:creator><rdf:Seq>\(names.joined())</rdf:Seq></dc:creator>",
            element("dc:rights", copyright, in: translation), element("photoshop:Credit", line),
            element("xmpRights:WebStatement", license),
        ]
        let packet = """
            <x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='\(XMPProperties.rdf)'>\
            <rdf:Description rdf:about='' xmlns:dc='http://purl.org/dc/elements/1.1/' \
            xmlns:photoshop='http://ns.adobe.com/photoshop/1.0/' xmlns:xmpRights='http://ns.adobe.com/xap/1.0/rights/'>\
            \(properties.joined())</rdf:Description></rdf:RDF></x:xmpmeta>
            """
        return Array(packet.utf8)
    }
}
