import Foundation
import GalleryColor
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Where a file may store metadata, and which place wins. ExifTool writes the fixtures wherever it can.
@Suite(.needs(.expat, tools: "exiftool")) struct MetadataSourceTests {
    private static let photo = Picture.photo(64, 48)
    private static let time = "2019:08:21 13:50:13"
    private static let camera: TIFFTree.Directory = [36_867: .text(time)]
    private static let first: TIFFTree.Directory = [
        315: .text("Studio 62"), 33_432: .text("© 62"), 34_665: .directories([camera]),
    ]

    private func tagged(_ bytes: [UInt8] = photo.jpeg, _ tags: [String]) throws -> [UInt8] {
        try Tool.convert(
            ["tags": ascii(tags.joined(separator: "\n")), "in": bytes], "exiftool -m -n -@ tags in -o out")
    }

    private func sidecar(_ tags: String...) throws -> [UInt8] {
        try Tool.convert(["tags": ascii(tags.joined(separator: "\n"))], "exiftool -n -@ tags -o out.xmp")
    }

    private func box(_ type: String, _ body: [UInt8]...) -> [UInt8] {
        join(bigEndian(8 + body.joined().count), ascii(type), Array(body.joined()))
    }

    /// A heap in Canon's CRW format: the values, their table, and the table's offset.
    private func heap(_ values: KeyValuePairs<Int, [UInt8]>) -> [UInt8] {
        var data: [UInt8] = []
        var table = littleEndian(values.count, 2)
        for (tag, value) in values {
            table += join(littleEndian(tag, 2), littleEndian(value.count), littleEndian(data.count))
            data += value
        }
        return join(data, table, littleEndian(data.count))
    }

    @Test func everyMakersRawFileHasItsDateAndCreator() throws {
        let jpeg = JPEGFixture(segments: [(0xe1, ascii("Exif\0\0") + TIFFTree.file([Self.first]))]).encode(
            Self.photo)
        let canonUUID = try #require(Hex.bytes("85c0b687820f11e08111f4ce462b6a48".utf8))
        let tags = join(
            box("CMT1", TIFFTree.file([[315: .text("Studio 62")]])), box("CMT2", TIFFTree.file([Self.camera]))
        )
        let properties = heap([
            0x180e: join(littleEndian(1_566_395_413), littleEndian(0, 8)),
            0x2807: heap([0x0810: ascii("Studio 62\0")]),
        ])
        let files = [
            "orf": TIFFTree.file([Self.first], signature: "IIRO"),
            "rw2": TIFFTree.file([[46: .bytes(jpeg)]], signature: "IIU\0"),
            "raf": join(
                ascii("FUJIFILMCCD-RAW "), Array(repeating: 0, count: 68), bigEndian(108),
                bigEndian(jpeg.count),
                Array(repeating: 0, count: 16), jpeg),
            "cr3": join(
                box("ftyp", ascii("crx \0\0\0\u{1}crx isom")), box("moov", box("uuid", canonUUID, tags))),
            "crw": join(
                ascii("II"), littleEndian(26), ascii("HEAPCCDR"), Array(repeating: 0, count: 12),
                heap([0x300a: properties])),
        ]
        for (kind, bytes) in files {
            let metadata = try PictureMetadata(of: bytes)
            #expect(metadata.taken?.description == "2019-08-21T13:50:13", "\(kind)")
            #expect(metadata.credits.creators == ["Studio 62"], "\(kind)")
            // ExifTool reads the same time, which shows that the fixture is valid in its format.
            let script = ascii("exiftool -s3 -DateTimeOriginal a.x > $1")
            #expect(
                try Tool.convert(["a.x": bytes, "show": script], "sh show out") == ascii(Self.time + "\n"),
                "\(kind)")

            var random = SeededRandom(1)
            for _ in 0..<100 {
                var damaged = bytes
                for _ in 0..<3 { damaged[random.int(0...min(bytes.count, 300) - 1)] = random.bytes(1)[0] }
                #expect(throws: Never.self) { try PictureMetadata(of: damaged) }
            }
        }
    }

    @Test(.needs(.jpegXL, tools: "opj_compress", "cjxl")) func photoshopAndTheBoxFormats() throws {
        let tags = ["-XMP:Title=Pier", "-EXIF:DateTimeOriginal=\(Self.time)", "-IPTC:By-line=Zoë"]
        let jp2 = try Tool.convert(["a.png": Self.photo.png()], "opj_compress -n 3 -i a.png -o a.jp2")
        for bytes in [Self.photo.photoshop(), jp2] {
            let metadata = try PictureMetadata(of: tagged(bytes, tags))
            #expect(
                [metadata.title, metadata.taken?.local, metadata.credits.creator] == [
                    "Pier", "2019-08-21T13:50:13", "Zoë",
                ])
        }
        // An uncompressed Brotli block starts with its length, and an empty last block follows.
        let packet = try sidecar("-Title=Pier")
        let brotli = join(littleEndian((packet.count - 1) << 4 | 1 << 20, 3), packet, [3])
        let jxl = try Tool.convert(["a.png": Self.photo.png()], "cjxl --container=1 a.png b.jxl")
        #expect(try PictureMetadata(of: jxl + box("brob", ascii("xml "), brotli)).title == "Pier")
    }

    /// Swift 6.0 crashes on an interpolated string in the arguments of `@Test`.
    static let dates: [(tags: [String], expected: String?)] = [
        (["-IPTC:DateCreated=2019:08:21", "-IPTC:TimeCreated=13:50:13+02:00"], "2019-08-21T13:50:13+02:00"),
        (["-IPTC:DateCreated=1959:08:00", "-EXIF:CreateDate=\(time)"], "1959-08"),
        (["-XMP:DateCreated=1959", "-XMP:CreateDate=\(time)"], "1959"),
        (["-XMP:CreateDate=\(time)"], "2019-08-21T13:50:13"),
        (["-IFD0:DateTimeOriginal=\(time)"], "2019-08-21T13:50:13"),
        (["-EXIF:DateTimeOriginal=2019:08:21   :  :  ", "-XMP:DateCreated=\(time)"], "2019-08-21T13:50:13"),
        (["-EXIF:DateTimeOriginal=\(time)", "-XMP:DateCreated=\(time)-05:00"], "2019-08-21T13:50:13-05:00"),
        (["-EXIF:CreateDate=\(time)", "-OffsetTimeDigitized=+09:00"], "2019-08-21T13:50:13+09:00"),
        (["-EXIF:ModifyDate=\(time)"], nil),
    ]

    @Test(arguments: dates)
    func theDateIsWhenItWasTaken(tags: [String], expected: String?) throws {
        #expect(try PictureMetadata(of: tagged(Self.photo.jpeg, tags)).taken?.description == expected)
    }

    @Test func windowsAndPNGHaveTheirOwnTags() throws {
        let windows = try PictureMetadata(of: tagged(Self.photo.jpeg, ["-XPComment=桟橋", "-XPAuthor=Zoë"]))
        #expect([windows.description, windows.credits.creator] == ["桟橋", "Zoë"])
        let png = Self.photo.png(("tEXt", ascii("Creation Time\0Wed, 21 Aug 2019 13:50:13 +0200")))
        #expect(try PictureMetadata(of: png).taken?.description == "2019-08-21T13:50:13+02:00")
    }

    @Test func aCaptionWinsOverWhatTheCameraWrote() throws {
        func description(_ tags: String...) throws -> String? {
            try PictureMetadata(of: tagged(Self.photo.jpeg, tags)).description
        }
        #expect(try description("-EXIF:ImageDescription=Old", "-IPTC:Caption-Abstract=Pier") == "Pier")
        #expect(try description("-EXIF:ImageDescription=fbtmdn", "-Make=HUAWEI") == nil)
        #expect(
            try description("-EXIF:ImageDescription=pier", "-XMP:Description=pier", "-Make=HUAWEI") == "pier")
    }

    @Test func xmpMayBeLongOrInSeveralPackets() throws {
        // What does not fit into a JPEG's segment goes into extended XMP, the largest property first.
        let long = String(repeating: "x", count: 65_400)
        #expect(
            try PictureMetadata(of: tagged(Self.photo.jpeg, ["-XMP:Description=\(long)"])).description == long
        )
        let bloat = "-XMP:History=" + String(repeating: "x", count: 2 << 20)
        #expect(
            try PictureMetadata(of: tagged(Self.photo.png(), [bloat, "-XMP:Rating=-1"])).isRejected)

        let packets = [try sidecar("-Rating=1"), try sidecar("-Title=Pier", "-Rating=-1")]
        let segments = packets.map { (Int32(0xe1), ascii("http://ns.adobe.com/xap/1.0/\0") + $0) }
        let metadata = try PictureMetadata(of: JPEGFixture(segments: segments).encode(Self.photo))
        #expect(metadata.title == "Pier")
        #expect(!metadata.isRejected)

        let endless = packets[1] + repeatElement(UInt8(ascii: " "), count: 17 << 20)
        let cut = try PictureMetadata(
            of: Self.photo.png(("zTXt", ascii("XML:com.adobe.xmp\0\0") + PNGFixture.deflate(endless))))
        #expect(cut.title == "Pier")
        #expect(cut.warning?.message.contains("16 MiB") == true)
    }

    @Test func iptcWinsIfItWasChangedAfterTheXMP() throws {
        let fresh = try tagged(
            Self.photo.jpeg, ["-XMP:Description=Old", "-IPTC:Caption-Abstract=Other", "-IPTCDigest=new"])
        #expect(try PictureMetadata(of: fresh).description == "Old")
        #expect(try PictureMetadata(of: tagged(fresh, ["-IPTC:Caption-Abstract=New"])).description == "New")
        #expect(try PictureMetadata(of: tagged(fresh, ["-IPTC:Caption-Abstract=Ol"])).description == "Old")
    }

    @Test(.needs(tools: "md5sum"), arguments: [0, 55, 56, 64, 1000]) func theDigestIsMD5(count: Int) throws {
        var random = SeededRandom(count)
        let bytes = random.bytes(count)
        let sum = try Tool.convert(["a": bytes], "md5sum a > out").prefix(32)
        #expect(Hex.bytes(sum) == MD5.digest(of: bytes))
    }

    @Test func aSidecarMayEmptyATextAndATwinsOnlyFillsGaps() throws {
        let folder = try Folder([
            "a.jpg": tagged(
                Self.photo.jpeg, ["-XMP:Title=Own", "-XMP:Description=Private", "-XMP:Rating=5"]),
            "a.jpg.xmp": sidecar("-Description^="),
            "a.xmp": sidecar("-SidecarForExtension=CR3", "-Title=Raw", "-Rating=-1", "-Creator=Zoë"),
        ])
        let metadata = try ImageFile(.file(ImagePath(folder["a.jpg"]))).metadata()
        #expect([metadata.title, metadata.description, metadata.credits.creator] == ["Own", nil, "Zoë"])
        #expect(!metadata.isRejected)
    }

    @Test func aSidecarWinsOverItsFile() throws {
        let own = [
            "-XMP:Title=Own", "-XMP:Rights=Own", "-XMP:Rating=-1", "-EXIF:DateTimeOriginal=\(Self.time)",
            "-OffsetTimeOriginal=+02:00",
        ]
        let folder = try Folder([
            "a.b.jpg": tagged(Self.photo.jpeg, own), "a.b.jpg.xmp": sidecar("-Title=Exact", "-Rating=2"),
            "a.b.XMP": sidecar("-Title=Shared", "-Description=Shared", "-DateCreated=1959:08:01 09:00:00"),
        ])
        let metadata = try ImageFile(.file(ImagePath(folder["a.b.jpg"]))).metadata()
        #expect(
            [metadata.title, metadata.description, metadata.credits.copyright] == ["Exact", "Shared", "Own"])
        #expect(metadata.taken?.description == "1959-08-01T09:00:00")
        #expect(!metadata.isRejected)

        let text = String(decoding: try sidecar("-Title=桟橋"), as: UTF8.self)
        try folder.write("a.b.jpg.xmp", try #require(text.data(using: .utf16)))
        #expect(try Run("analyze @a.b.jpg --metadata -f jsonl", in: folder).records().first?.title == "桟橋")
        try folder.write("a.b.jpg.xmp", ascii("<rdf:RDF>&"))
        #expect(try Run("analyze @a.b.jpg --metadata", in: folder).errors.contains("a.b.jpg.xmp"))
    }

    @Test func aSiteAndAThumbnailFolderNoticeASidecarsChange() throws {
        let folder = try Folder(["in/a.jpg": Self.photo.jpeg, "in/b.png": Self.photo.png()])
        func creators(in path: String) throws -> String {
            let script = ascii("exiftool -q -s3 -sep '|' -XMP:Creator '\(path)' | sort -u > $1")
            return String(decoding: try Tool.convert(["show": script], "sh show out"), as: UTF8.self)
        }
        for name in ["Old", "New"] {
            try folder.write("in/a.xmp", sidecar("-Title=\(name) pier", "-Creator=a;b", "-Creator=\(name)"))
            #expect(try Run("preview @in -o @site/", in: folder).status == 0)
            #expect(try folder.text("site/index.html").contains("\(name) pier"))
            #expect(try creators(in: folder["site/pictures"]) == "a;b|\(name)\n")
            let run = try Run(
                "analyze @in/a.jpg --thumbnails 9 --thumbnail-folder @small --keep-credits -f jsonl",
                in: folder)
            let file = try #require(try run.records().first?.thumbnails.first?.path)
            #expect(try creators(in: folder["small/\(file.name)"]) == "a;b|\(name)\n")
        }
        try folder.write("in/a.xmp", sidecar("-Rating=-1"))
        #expect(try Run("preview @in -o @site/", in: folder).errors.contains("rejected"))
    }
}
