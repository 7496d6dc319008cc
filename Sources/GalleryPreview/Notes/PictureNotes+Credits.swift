import GalleryCodecs
import GalleryColor
import GalleryImaging

/// Writes the artist and the copyright into a published picture. Nothing else of the original's metadata goes
/// with them, so no location can.
extension PictureNotes {
    private static let artistTag: Int = 315
    private static let copyrightTag: Int = 33_432
    /// In Unicode scalars. Escaped, two such texts still fit in one JPEG segment.
    private static let longestCredit: Int = 4000
    /// The start marker and the JFIF segment, which must stay first.
    private static let jpegHeaderSize: Int = 20
    /// The signature and IHDR.
    private static let pngHeaderSize: Int = 33

    func crediting(_ file: Rendition) -> [UInt8] {
        guard artist != nil || copyright != nil else { return file.bytes }
        var bytes = file.bytes
        if file.hasTransparency {
            // The zeros end the keyword, and say that the text has no compression, language or translation.
            let text = Array(PictureMetadata.pngXMPKeyword.utf8) + [0, 0, 0, 0, 0] + xmp
            let chunks = SmallPicture.chunk("eXIf", exif) + SmallPicture.chunk("iTXt", text)
            bytes.insert(contentsOf: chunks, at: Self.pngHeaderSize)
        } else {
            let segments =
                Self.segment("Exif\0\0", exif) + Self.segment(PictureMetadata.jpegXMPSignature, xmp)
            bytes.insert(contentsOf: segments, at: Self.jpegHeaderSize)
        }
        return bytes
    }

    private static func shortened(_ text: String) -> String {
        String(String.UnicodeScalarView(text.oneLine.unicodeScalars.prefix(longestCredit)))
    }

    private static func segment(_ signature: String, _ body: [UInt8]) -> [UInt8] {
        let marker: [UInt8] = [0xff, 0xe1]
        let content = Array(signature.utf8) + body
        return marker + [UInt8](bigEndian: 2 + content.count, size: 2) + content
    }

    /// One big-endian directory, and then the texts that do not fit in an entry's four bytes.
    private var exif: [UInt8] {
        let textType = 2
        let fields = [(Self.artistTag, artist), (Self.copyrightTag, copyright)].compactMap { tag, text in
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

    /// Exif has no way to say that its text is Unicode, and search engines read XMP.
    private var xmp: [UInt8] {
        var properties = ""
        if let text = artist.map(Self.shortened)?.forMarkup {
            properties += "<dc:creator><rdf:Seq><rdf:li>\(text)</rdf:li></rdf:Seq></dc:creator>"
        }
        if let text = copyright.map(Self.shortened)?.forMarkup {
            properties +=
                "<dc:rights><rdf:Alt><rdf:li xml:lang='x-default'>\(text)</rdf:li></rdf:Alt></dc:rights>"
        }
        let packet = """
            <x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\
            <rdf:Description rdf:about='' xmlns:dc='\(XMPProperties.dublinCore)'>\(properties)</rdf:Description>\
            </rdf:RDF></x:xmpmeta>
            """
        return Array(packet.utf8)
    }
}
