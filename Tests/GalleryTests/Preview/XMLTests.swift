import GalleryPreview
import GallerySystem
import Testing

@testable import GalleryImaging

@Suite(.needs(.expat)) struct XMLTests {
    private static let dublinCore = "http://purl.org/dc/elements/1.1/"

    private func title(in properties: String, around: (String) -> String = { $0 }) throws -> [String] {
        let description = "<rdf:Description xmlns:dc='\(Self.dublinCore)'>\(properties)</rdf:Description>"
        return try XMPProperties(
            around("<rdf:RDF xmlns:rdf='\(XMPProperties.rdf)'>\(description)</rdf:RDF>"))[.title]
    }

    @Test func aNamespaceMayBeTheDefaultOneAndEndsWithItsElement() throws {
        #expect(try title(in: "<title xmlns='\(Self.dublinCore)'>Pier</title><title>No</title>") == ["Pier"])
        #expect(
            try title(in: "<dc:title xmlns:dc='other'>No</dc:title><dc:title>Pier</dc:title>") == ["Pier"])
        let packet =
            "<RDF xmlns='\(XMPProperties.rdf)'><Description xmlns:d='\(Self.dublinCore)' d:title='Pier'/></RDF>"
        #expect(try XMPProperties(packet)[.title] == ["Pier"])
    }

    @Test func xmpMayBeAsSloppyAsProgramsWriteIt() throws {
        let properties = "<who:knows>\u{1}</who:knows><dc:title>A &amp; <![CDATA[<B>]]>&#x21;</dc:title>"
        #expect(
            try title(in: properties) { "\n <?xml version='1.0' encoding='UTF-16'?>\($0)\0\0junk" } == [
                "A & <B>!"
            ])
    }

    @Test func anIconMayDeclareEntitiesAsIllustratorDoes() throws {
        let text =
            "<!DOCTYPE svg [ <!ENTITY shape 'M0 0h3v4z'> <!ENTITY file SYSTEM 'x'> ] ><svg>&file;<path d='&shape;'/></svg>"
        #expect(try SVGIcon(svg: text).parts.map { $0.path.svgData() } == ["M0 0L3 0L3 4Z"])
    }

    @Test func aSmallDocumentCannotGrowWithoutBound() throws {
        func entities(count: Int, uses: Int) -> String {
            let chain = (1...count).map {
                "<!ENTITY e\($0) '\(String(repeating: "&e\($0 - 1);", count: uses))'>"
            }
            return "<!DOCTYPE a [<!ENTITY e0 'ha'>\(chain.joined())]>"
        }
        let defaults = "<!DOCTYPE a [<!ATTLIST b c CDATA '\(String(repeating: "x", count: 50_000))'>]>"
        for text in [
            entities(count: 9, uses: 10) + "<a>&e9;</a>", entities(count: 9, uses: 10) + "<a b='&e9;'/>",
            entities(count: 30_000, uses: 1) + "<a>&e30000;</a>",
            defaults + "<a>\(String(repeating: "<b/>", count: 50_000))</a>",
        ] {
            #expect(try ParsedXML(text, for: "test").fault != nil)
        }
    }
}
