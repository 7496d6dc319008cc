import Foundation
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// ExifTool writes the metadata, and reads back what is published.
struct PictureMetadataTests {
    private static let photo = Picture.photo(64, 48)

    private func tagged(_ bytes: [UInt8], _ tags: String...) throws -> [UInt8] {
        try Tool.convert(
            ["tags": ascii(tags.joined(separator: "\n")), "in": bytes], "exiftool -m -@ tags in -o out")
    }

    private func expectNotes(in bytes: [UInt8]) throws {
        let exif = try tagged(
            bytes, "-EXIF:ImageDescription=Old pier", "-EXIF:Artist=Zoë", "-EXIF:Copyright=© Z")
        var metadata = try PictureMetadata(of: exif)
        #expect(
            [metadata.description, metadata.credits.creator, metadata.credits.copyright] == [
                "Old pier", "Zoë", "© Z",
            ])
        let both = try tagged(
            exif, "-XMP:Title-de=Mole", "-XMP:Title=Pier & <bay>", "-XMP:AltTextAccessibility=Planks",
            "-XMP:Creator=A", "-XMP:Creator=B")
        metadata = try PictureMetadata(of: both)
        #expect(
            [metadata.title, metadata.alt, metadata.credits.creator, metadata.credits.copyright] == [
                "Pier & <bay>", "Planks", "A; B", "© Z",
            ])
    }

    @Test(.needs(.expat, tools: "exiftool")) func readsJPEGAndPNG() throws {
        try expectNotes(in: Self.photo.jpeg)
        try expectNotes(in: Self.photo.png())
        let iptc = try PictureMetadata(
            of: try tagged(Self.photo.jpeg, "-IPTC:ObjectName=Pier", "-IPTC:By-line=Zoë"))
        #expect(iptc.title == "Pier")
        #expect(iptc.credits.creator == "Zoë")
        #expect(try PictureMetadata(of: tagged(Self.photo.jpeg, "-XPTitle=桟橋")).title == "桟橋")
        #expect(try PictureMetadata(of: tagged(Self.photo.png(), "-PNG:Title=Pier")).title == "Pier")
    }

    @Test(
        .needs(.expat, tools: "exiftool", "cwebp", "avifenc", "cjxl"),
        arguments: ["cwebp a.png -o b.webp", "avifenc a.png b.avif", "cjxl --container=1 a.png b.jxl"])
    func readsOtherFormats(command: String) throws {
        try expectNotes(in: Tool.convert(["a.png": Self.photo.png()], command))
    }

    @Test(
        .needs(.expat, tools: "exiftool"),
        arguments: [Self.photo.jpeg, Picture.flat(1, 2, 3, alpha: 99).png()])
    func aSiteKeepsTheCreditsAndDropsTheRest(bytes: [UInt8]) throws {
        let original = try tagged(
            bytes, "-EXIF:Artist=Zoë", "-EXIF:Copyright=© <Z>", "-GPSLatitude=12", "-XMP:City=Oslo",
            "-Model=X")
        let folder = try Folder(["a": original])
        #expect(try Run("preview @a -o @site/", in: folder).status == 0)
        let name = try #require(
            try FileManager.default.contentsOfDirectory(atPath: folder["site/pictures"]).first)
        let script = ascii("exiftool -s3 -EXIF:all -XMP:all -warning a > $1")
        let report = try Tool.convert(
            ["a": folder.bytes("site/pictures/\(name)"), "show": script], "sh show out")
        #expect(String(decoding: report, as: UTF8.self) == "Zoë\n© <Z>\nZoë\n© <Z>\n")
    }

    @Test func boilerplateIsNoCaption() {
        let boilerplate = Boilerplate(fileName: "P1020304.JPG", make: nil, model: "GR III")
        for text in [
            "OLYMPUS DIGITAL CAMERA", "SONY DSC", "default", "dav", "DCIM\\100GOPRO\\GOPR0042.", "IMG_1234",
            "P1020304",
            "", "...", "GR III", "<Digimax S500 / Kenox S500>", "Created with GIMP", "a.JPG",
            "KODAK Digital Still Camera", "SAMSUNG CAMERA PICTURES", "Minolta DSC", "DCF 1.0",
            "Exif_JPEG_420", "_cuva",
            "Digital image", "Type=N, Mode=P, DE=None", "0.9.142", "{\"shape\": [4, 4]}",
        ] {
            #expect(boilerplate.matches(text), "\(text)")
        }
        for text in [
            "1984", "NEW YORK", "桟橋", "🌅", "My first digital camera", "Dave", "Untitled, 1987", "Photo 51",
            "Dig!", "Processed with love", "Picture of 3 boats", "Olympus", "E=mc2", "1.5.2019",
            "Leica camera, 1932", "Still",
        ] {
            #expect(!boilerplate.matches(text), "\(text)")
        }
    }

    @Test func boilerplateIsJudgedByTheCamera() {
        let phone = Boilerplate(fileName: "a.jpg", make: "HUAWEI", model: nil)
        for text in ["fptbty", "cofnor", "sdrHDR"] { #expect(phone.matches(text), "\(text)") }
        for text in ["beach", "north", "coffee", "strength"] { #expect(!phone.matches(text), "\(text)") }
        let boilerplate = Boilerplate(fileName: "a.jpg", make: "Apple Inc.", model: "Zeta-5")
        for text in ["APPLE", "Apple Zeta 5", "Zeta camera pictures"] {
            #expect(boilerplate.matches(text), "\(text)")
        }
        for text in ["Apple", "Apple 2", "Kodak camera", "Apple pie"] {
            #expect(!boilerplate.matches(text), "\(text)")
        }
    }

    @Test(.needs(.expat, tools: "exiftool")) func damagedMetadataNeverTraps() throws {
        var random = SeededRandom(1)
        for bytes in [Self.photo.jpeg, Self.photo.png()] {
            let whole = try tagged(
                bytes, "-EXIF:Artist=Zoë", "-XMP:Title=Pier", "-IPTC:By-line=Z", "-PNG:Title=P")
            let titled = (0..<300).count { _ in
                var damaged = whole
                for _ in 0..<4 { damaged[Int(random.double() * 700) % whole.count] = random.bytes(1)[0] }
                return (try? PictureMetadata(of: damaged))?.title == "Pier"
            }
            #expect((1..<300).contains(titled))
        }
    }

    @Test(.needs(.expat)) func otherPicturesInThePantryAreNotThisOne() throws {
        let packet = """
            <x:xmpmeta xmlns:x='adobe:ns:meta/'><r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>
            <r:Description xmlns:dc='http://purl.org/dc/elements/1.1/' xmlns:m='http://ns.adobe.com/xap/1.0/mm/'>
            <m:Pantry><r:Bag><r:li><r:Description dc:rights='Theirs'><dc:title>Theirs</dc:title>
            </r:Description></r:li></r:Bag></m:Pantry><dc:title>Mine</dc:title></r:Description></r:RDF></x:xmpmeta>
            """
        let xmp = try XMPProperties(packet)
        #expect(xmp[.title] == ["Mine"])
        #expect(xmp[.rights] == [])
    }

    @Test(.needs(tools: "exiftool"), arguments: [Self.photo.jpeg, Self.photo.tiff(), Self.photo.png()])
    func iptcShowsThroughBoilerplateInWindows1252(bytes: [UInt8]) throws {
        let file = try tagged(
            bytes, "-EXIF:ImageDescription=SONY DSC", "-IPTC:Caption-Abstract=“Pier” – 5 €",
            "-IPTC:By-line=A",
            "-IPTC:By-line=Š", "-IPTC:Credit=Agency")
        let metadata = try PictureMetadata(of: file)
        #expect(metadata.description == "“Pier” – 5 €")
        #expect(metadata.credits.creator == "A; Š")
        #expect(metadata.credits.line == "Agency")
    }

    @Test(.needs(.expat, tools: "exiftool")) func readsAGIFAndAnEditorsCopyright() throws {
        let gif = GIFFixture.file(1, 1, palette: [0, 0, 0, 9, 9, 9], GIFFixture.frame([0], width: 1))
        #expect(try PictureMetadata(of: tagged(gif, "-XMP:Title=Pier")).title == "Pier")
        let halves = try tagged(Self.photo.jpeg, "-ec", "-EXIF:Copyright=Ann\\nEd")
        #expect(try PictureMetadata(of: halves).credits.copyright == "Ann; Ed")
    }

    @Test(.needs(.expat, tools: "exiftool")) func creditLineAndLicenseReachACopy() throws {
        let original = try tagged(
            Self.photo.jpeg, "-XMP:Credit=Agency", "-XMP:WebStatement=https://example.org/?a&b")
        let folder = try Folder(["a": original])
        #expect(try Run("preview @a -o @site/", in: folder).status == 0)
        let name = try #require(
            try FileManager.default.contentsOfDirectory(atPath: folder["site/pictures"]).first)
        let script = ascii("exiftool -s3 -Credit -WebStatement a > $1")
        let report = try Tool.convert(
            ["a": folder.bytes("site/pictures/\(name)"), "show": script], "sh show out")
        #expect(report == ascii("Agency\nhttps://example.org/?a&b\n"))
    }

    @Test(.needs(.expat)) func readsImageMagicksRawProfile() throws {
        let packet = """
            <rdf:RDF xmlns:rdf='\(XMPProperties.rdf)'><rdf:Description dc:title='Pier' \
            xmlns:dc='http://purl.org/dc/elements/1.1/'/></rdf:RDF>
            """
        let digits = packet.utf8.map { String(format: "%02x", $0) }.joined(separator: "\n")
        let chunk =
            ascii("Raw profile type xmp\0\0")
            + PNGFixture.deflate(ascii("\nxmp\n     \(packet.count)\n\(digits)\n}}"))
        #expect(try PictureMetadata(of: Self.photo.png(("zTXt", chunk))).title == "Pier")
    }

    @Test func aSmallFileYieldsOnlySoMuchText() {
        let long =
            ascii("Title\0\0") + PNGFixture.deflate(Array(repeating: UInt8(ascii: "a"), count: 60_000))
        var fixture = Self.photo.pngFixture
        fixture.chunks = Array(repeating: ("zTXt", long), count: 100)
        fixture.chunks.append(("iTXt", ascii("XML:com.adobe.xmp\0\0\0\0\0<packet/>")))
        let metadata = withSource(fixture.bytes, StoredMetadata.init(source:))
        // Metadata is limited to 2 MiB, and the text that crosses the limit is the last one read.
        #expect(metadata[.title].count == (2 << 20).dividedRoundingUp(by: 60_000))
        #expect(metadata.xmp == ["<packet/>"])
    }
}
