import Foundation
import GalleryColor
import GallerySystem
import Testing

/// What a site is like with no options.
struct SiteLookTests {
    private let folder: Folder

    init() throws { folder = try Folder(["photos/Sea/a.png": Picture.flat(150, 150, 90).png()]) }

    @discardableResult
    private func publish(_ options: String = "--albums", gallery: String = "@photos", page: String = "index")
        throws -> String
    {
        let run = try Run("preview \(gallery) -r -o @site/ \(options)", in: folder)
        #expect(run.status == 0, "\(run.errors)")
        return try folder.text("site/\(page).html")
    }

    private func pictures() throws -> [ImageRecord] {
        try folder.files(in: "site/pictures").values.map { try analyze($0) }
    }

    @Test func albumsAreDarkAndAmbientAndAStripIsNot() throws {
        let dark = try publish("--albums --style ambient --tone dark")
        #expect(dark.contains("data-ambient=\""))
        #expect(try publish() == dark)
        #expect(try publish("--albums --tone light") == publish("--albums --style ambient --tone light"))
        for options in ["", "--albums --style average"] {
            #expect(try publish(options).contains("data-color=\"#96965a\""))
        }
        #expect(try publish("--albums --transition circle").contains("wipes overview"))
        try folder.write("g.csv", "path,hex\nphotos/Sea/a.png,#96965a".utf8)
        #expect(try publish(gallery: "@g.csv").contains("data-ambient=\""))
    }

    @Test func anUprightCoverIsCroppedForAsLongAsItIsOne() throws {
        try folder.write("photos/Sea/b.jpg", Picture.photo(1000, 1500).jpeg)
        func crops() throws -> Set<[Int?]> {
            Set(
                try pictures().filter { 3 * ($0.width ?? 0) == 4 * ($0.height ?? 0) }.map {
                    [$0.width, $0.height]
                })
        }
        try folder.write("photos/Sea/gallery.txt", "cover: b.jpg".utf8)
        for _ in 0..<2 {
            #expect(try publish().contains("width=\"960\" height=\"720\""))
            #expect(try crops() == [[432, 324], [960, 720]])
        }
        try folder.remove("photos/Sea/gallery.txt")
        try publish()
        #expect(try crops().isEmpty)
    }

    @Test func aPanoramaHasAsManyPixelsAsAPhoto() throws {
        try folder.write("photos/Sea/b.png", Picture(4800, 800) { _, _ in [1, 2, 3, 255] }.png())
        #expect(try publish("").contains("width=\"4096\" height=\"683\""))
        #expect(try publish("--max-size 1200").contains("width=\"1200\" height=\"200\""))
    }

    @Test(arguments: ["", "--quality 100"]) func aLinksPictureIsSmallEvenOfNoise(options: String) throws {
        try folder.write("photos/Sea/a.png", Picture.noise(1100, 1100, seed: 1).png())
        let page = try publish("--url https://example.org/ \(options)")
        let path = try #require(page.firstMatch(of: /og:image" content="https:..example.org.([^"]*)/)?.1)
        #expect(try folder.bytes("site/\(path)").count < 300_000)
        #expect(try analyze(folder.bytes("site/\(path)")).width == 1100)
    }

    @Test(.needs(.webP)) func aTransparentPictureIsWebPUnlessAFormatIsGiven() throws {
        try folder.write(
            "photos/Sea/a.png", Picture(64, 64) { x, _ in [200, 40, 0, x < 16 ? 0 : 255] }.png())
        for (options, format) in [("", "webp"), ("--thumbnail-format jpeg", "png")] {
            try publish(options)
            #expect(try pictures().map(\.format) == [format])
            #expect(try pictures().map(\.coverage) == [0.75])
        }
    }

    @Test(arguments: [("Anna-Berg", 0), ("Photos-by-ANNA-BERG", 0), ("Annapurna-Berg", 1), ("Places", 1)])
    func theAuthorIsNamedOnceAboveAPicture(title: String, bylines: Int) throws {
        let page = try publish("--albums --title \(title) --author Anna-Berg", page: "sea/index")
        #expect(page.matches(of: /<address><span dir="auto">Anna-Berg/).count == bylines)
    }

    @Test(.needs(.expat)) func aDescriptionKeepsItsParagraphs() throws {
        let description = ["dc:description": "One&#xA;&#xA;&#xA;Two  &lt;&#xA;Three"]
        try folder.write("photos/Sea/a.png", Picture.flat(1, 2, 3).png(xmp: description))
        let page = try publish("")
        #expect(page.contains(">One<small dir=\"auto\">Two &lt;<br>Three</small></figcaption>"))
        #expect(page.contains("alt=\"One Two &lt; Three\""))
        try folder.write("words.csv", "path,title,description\na.png,Pier,\"A\r\n\r\nB\"".utf8)
        #expect(
            try publish("--captions-from @words.csv").contains(
                ">Pier<small dir=\"auto\">A</small><small dir=\"auto\">B</small>"))
    }

    @Test(arguments: [("en", "Picture 1"), ("de", "Sea 1")]) func anUntitledPictureHasWordsForItsAltText(
        language: String, alt: String
    ) throws {
        let album = try publish("--albums --url https://example.org/ --lang \(language)", page: "sea/index")
        let link = try #require(album.firstMatch(of: /data-link="(\w+)"/)?.1)
        for page in [album, try folder.text("site/sea/\(link).html")] {
            #expect(page.contains("alt=\"\(alt)\""))
        }
    }
}
