import Foundation
import GalleryColor
import GallerySystem
import Testing

/// What a site must not publish, and must not delete.
struct SitePrivacyTests {
    private let folder: Folder

    init() throws {
        folder = try Folder([
            "photos/a.png": Picture.flat(9, 0, 0).png(), "photos/b.png": Picture.flat(0, 90, 0).png(),
        ])
    }

    private func pictures() throws -> Set<String> {
        Set(try FileManager.default.contentsOfDirectory(atPath: folder["site/pictures"]))
    }

    @discardableResult
    private func publish(_ gallery: String = "@photos") throws -> Run {
        try Run("preview \(gallery) -o @site/", in: folder)
    }

    @Test(.needs(.expat)) func aRejectedPhotoIsLeftOutUnlessItIsNamed() throws {
        try folder.write("photos/a.png", Picture.flat(9, 0, 0).png(xmp: ["xmp:Rating": "-1"]))
        try folder.write("photos/c.png", Picture.flat(0, 0, 70).png(xmp: ["xmp:Rating": "1"]))
        let run = try publish()
        #expect(run.status == 0)
        #expect(run.errors.contains("@photos/a.png: left out, since it is rated as rejected"))
        #expect(try Set(folder.links(in: "site/index.html").keys) == ["#005a00", "#000046"])
        #expect(try pictures().count == 2)
        try publish("@photos/a.png")
        #expect(try Set(folder.links(in: "site/index.html").keys) == ["#090000"])
    }

    @Test(.needs(.expat)) func malformedXMPIsNamedAndHidesNoRejection() throws {
        let title = ["dc:title": "Tom & Jerry"]
        try folder.write(
            "photos/a.png", Picture.flat(9, 0, 0).png(xmp: title.merging(["xmp:Rating": "-1"]) { $1 }))
        try folder.write("photos/c.png", Picture.flat(0, 0, 70).png(xmp: title))
        let run = try publish()
        #expect(run.status == 1)
        let fault = "its XMP is not well-formed XML (not well-formed (invalid token))"
        #expect(run.errors.contains("@photos/a.png: \(fault), so its rating cannot be read"))
        #expect(run.errors.contains("@photos/c.png: warning: its XMP is not well-formed XML"))
        #expect(try pictures().count == 2)
        for (options, codes) in [
            ("", []), ("--metadata", [ImageWarning.Code.badMetadata]),
            ("--thumbnails 9 --thumbnail-folder @small", []),
            ("--thumbnails 9 --thumbnail-folder @small --keep-credits", [.badMetadata]),
        ] {
            let record = try Run("analyze @photos/c.png -f jsonl \(options)", in: folder).records()[0]
            #expect(record.warnings.compactMap(\.code) == codes)
        }
    }

    @Test(.needs(.expat)) func unreadXMPHidesNoRejection() throws {
        let name = ascii("XML:com.adobe.xmp\0")
        let undecodable = name + [1, 0, 0, 0] + ascii("no zlib stream")
        try folder.write("photos/a.png", Picture.flat(9, 0, 0).png(("iTXt", undecodable)))
        // The rating would come after the 64 packets that are read.
        let packets = Array(repeating: ("iTXt", name + [0, 0, 0, 0] + ascii("<a/>")), count: 65)
        let crowded = PNGFixture(width: 1, height: 1, type: .gray, samples: [70], chunks: packets)
        try folder.write("photos/c.png", crowded.bytes)
        let run = try publish()
        #expect(run.status == 1)
        #expect(
            run.errors.contains("@photos/a.png: its XMP cannot be decompressed, so its rating cannot be read")
        )
        let fault = "its XMP is past the limit of 16 MiB or 64 packets"
        #expect(run.errors.contains("@photos/c.png: \(fault), so its rating cannot be read"))
        #expect(try pictures().count == 1)
    }

    @Test(.needs(.expat)) func aRowThatHidesWordsMustFindItsPicture() throws {
        try folder.write("photos/Trip/c.png", Picture.flat(0, 0, 70).png(xmp: ["dc:title": "Secret"]))
        try folder.write("words.csv", ascii("path,title\nTrip/c.png,\n"))
        #expect(try publish("@photos -r --captions-from @words.csv").status == 0)
        let before = try folder.files(in: "site")
        try folder.move("photos/Trip", to: "photos/Tour")
        let run = try publish("@photos -r --captions-from @words.csv")
        #expect(run.status == 1)
        #expect(run.errors.contains("no picture has the path 'Trip/c.png', whose row hides a caption"))
        try folder.write("words.csv", [])
        #expect(try publish("@photos -r --captions-from @words.csv").errors.contains("the file is empty"))
        #expect(try folder.files(in: "site") == before)
        #expect(try !folder.text("site/index.html").contains("Secret"))
    }

    @Test(.needs(.expat)) func aDescriptionShowsWithoutATitle() throws {
        try folder.write("photos/a.png", Picture.flat(9, 0, 0).png(xmp: ["dc:title": "Secret"]))
        try folder.write("words.csv", ascii("path,title,description\na.png,,A ridge\n"))
        try publish("@photos --captions-from @words.csv")
        #expect(try folder.text("site/index.html").contains(">A ridge</figcaption>"))
        #expect(try !folder.text("site/index.html").contains("Secret"))
    }

    @Test func otherSitesAndSystemFoldersAreNoPhotos() throws {
        #expect(try Run("preview @photos -o @photos/old/", in: folder).status == 0)
        try FileManager.default.removeItem(atPath: folder["photos/b.png"])
        for name in ["@eaDir/a.png/thumb.png", "#recycle/b.png", "$RECYCLE.BIN/c.png"] {
            try folder.write("photos/" + name, Picture.flat(1, 2, 3).png())
        }
        #expect(try Run("analyze @photos -r -f jsonl", in: folder).records().map(\.path) == ["@photos/a.png"])
    }

    @Test func aSitesOwnCopiesAreRefusedAsItsInput() throws {
        try publish()
        let before = try pictures()
        #expect(try publish("@site/pictures @photos/a.png").status == 2)
        #expect(try pictures() == before)
    }

    @Test func aPhotoThatIsGoneTakesItsWordsAlong() throws {
        let manifest = "path,hex,title\nphotos/a.png,#111,Shown\ngone.png,#222,Secret\n"
        try folder.write("g.csv", ascii(manifest))
        #expect(try publish("@g.csv").status == 1)
        #expect(try folder.text("site/index.html").contains("Shown"))
        #expect(try !folder.text("site/index.html").contains("Secret"))
    }

    @Test func aCutPhotoStaysAJPEG() throws {
        let whole = Picture.photo(300, 200).jpeg
        try publish(try folder.write("cut.jpg", whole.prefix(whole.count / 2)))
        #expect(try pictures().map { $0.suffix(4) } == [".jpg"])
    }

    @Test func whatAKilledRunLeftGoesEvenIfTheNextRunFails() throws {
        #expect(try Run("preview @photos/b.png -o @other/", in: folder).status == 0)
        try publish("@photos/a.png")
        let before = try pictures()
        for name in try FileManager.default.contentsOfDirectory(atPath: folder["other/pictures"]) {
            try folder.write("site/pictures/\(name)", folder.bytes("other/pictures/\(name)"))
        }
        #expect(try publish(folder.write("broken.jpg", ascii("words"))).status == 1)
        #expect(try pictures() == before)
    }
}
