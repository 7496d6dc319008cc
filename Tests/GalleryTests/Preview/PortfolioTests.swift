import Foundation
import GallerySystem
import Testing

@testable import GalleryColor
@testable import GalleryPreview

struct PortfolioTests {
    private let folder: Folder

    init() throws {
        folder = try Folder([
            "photos/Alps/a.png": Self.photo(red: 200, taken: "2024-05-02T08:00:00"),
            "photos/Alps/b.png": Self.photo(red: 100, taken: "2024-05-01T18:30:00"),
            "photos/Sea & <Sky>/c.png": Picture.flat(0, 0, 90).png(),
        ])
    }

    private static func photo(red: UInt8, taken: String) -> [UInt8] {
        Picture.flat(red, 0, 0).png(xmp: ["exif:DateTimeOriginal": taken, "dc:description": "A ridge"])
    }

    @discardableResult
    private func publish(_ options: String = "") throws -> Run {
        let run = try Run("preview @photos -o @site/ --albums --style average \(options)", in: folder)
        #expect(run.status == 0, "\(run.errors)")
        return run
    }

    private func values(of attribute: String, in page: String) throws -> [String] {
        try folder.text("site/\(page)").components(separatedBy: " \(attribute)=\"").dropFirst().map {
            String($0.prefix { $0 != "\"" })
        }
    }

    private func links() throws -> [String: String] { try folder.links(in: "site/alps/index.html") }

    @Test(.needs(.expat)) func eachFolderIsAnAlbumAndWordsStayText() throws {
        try publish("--title <T> --author <A> --contact https://example.org/me --lang de")
        #expect(try values(of: "href", in: "index.html").contains("sea-sky/index.html"))
        #expect(try values(of: "data-color", in: "alps/index.html") == ["#c80000", "#640000"])
        for name in ["index.html", "sea-sky/index.html"] {
            let page = try folder.text("site/\(name)")
            for text in [
                "&lt;T&gt;", "&lt;A&gt;", "Sea &amp; &lt;Sky&gt;", ">example.org/me<",
                "<html lang=\"de\"", "<h1",
            ] {
                #expect(page.contains(text), "\(text) in \(name)")
            }
            #expect(!page.contains("<T>"))
            #expect(!page.contains("<A>"))
            #expect(!page.contains("<Sky>"))
        }
        #expect(try Run("preview @photos -o @site/ --contact javascript:alert(1)", in: folder).status == 2)
    }

    @Test(.needs(.expat)) func noTwoAlbumsShareAnAddressOrLeaveTheSite() throws {
        let names = ["alps", "ALPS!", "..x", "pictures", "???", "%2e%2e", "x"]
        for (index, name) in names.enumerated() {
            try folder.write("photos/z/\(name)/p.png", Picture.flat(1, UInt8(index), 0).png())
        }
        try folder.write("photos/pictures/p.png", Picture.flat(2, 0, 0).png())
        try publish()
        let albums = Set(try values(of: "href", in: "index.html").filter { $0.hasSuffix("/index.html") })
        // The hidden folder is passed over.
        #expect(albums.count == names.count + 2)
        #expect(!albums.contains("pictures/index.html"))
        #expect(
            albums.allSatisfy {
                $0.dropLast("/index.html".count).allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" }
            })
    }

    @Test(.needs(.expat, .webP)) func everyAddressHasAPreviewInJPEG() throws {
        let site = "https://example.org/places/"
        try publish("--url \(site) --thumbnail-format webp")
        for page in try ["index.html", "alps/index.html"] + links().values.map({ "alps/\($0).html" }) {
            let text = try folder.text("site/\(page)")
            let image = try #require(text.firstMatch(of: /og:image" content="([^"]*)/)?.1)
            #expect(text.contains("og:title"))
            #expect(text.contains(".webp"))
            #expect(image.hasPrefix(site))
            #expect(try analyze(folder.bytes("site/\(image.dropFirst(site.count))")).format == "jpeg")
        }
    }

    @Test(.needs(.expat)) func whatIsGoneLeavesOnlyANote() throws {
        try publish("--url https://example.org/")
        let link = try #require(try links()["#640000"])
        for name in ["Alps/b.png", "Sea & <Sky>"] {
            try FileManager.default.removeItem(atPath: folder["photos/\(name)"])
        }
        try publish("--url https://example.org/")
        #expect(!folder.has("site/sea-sky"))
        let note = try folder.text("site/alps/\(link).html")
        #expect(note.contains("That picture is no longer here."))
        #expect(!note.contains("A ridge"))
        #expect(!note.contains("pictures/"))
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder["site/pictures"]).count == 1)

        // The "no longer here" page stays until the picture is back.
        try publish("--url https://example.org/")
        #expect(try folder.text("site/alps/\(link).html") == note)
        try folder.write("photos/Alps/b.png", Self.photo(red: 100, taken: "2024-05-01T18:30:00"))
        try publish("--url https://example.org/")
        #expect(try folder.text("site/alps/\(link).html").contains("A ridge"))
    }

    @Test(.needs(.expat), arguments: ["title", "none"]) func descriptionsAndDatesFollowTheCaptions(
        style: String
    ) throws {
        try publish("--captions \(style) --url https://example.org/")
        for name in try ["index"] + links().values {
            let page = try folder.text("site/alps/\(name).html")
            #expect(page.contains("A ridge") == (style == "title"))
            #expect(page.contains("2024-05-0") == (style == "title"))
        }
        let ledger = try folder.text("site/.gallerybg-site")
        #expect(ledger.contains("2024-") == (style == "title"))
        #expect(ledger.contains("A ridge") == (style == "title"))
    }

    @Test(.needs(.expat)) func typedCaptionsAndOwnMarkupReachThePages() throws {
        try folder.write("words.csv", ascii("path,title,alt\nAlps/a.png,Top <1>,Snow\nlost.png,Lost,\n"))
        try folder.write("head.html", ascii("<meta name=mine>"))
        try folder.write("own.css", ascii("h1::after { content: '</style>' }"))
        let run = try publish("--captions-from @words.csv --head @head.html --css @own.css")
        #expect(run.errors.contains("no picture has the path 'lost.png'"))
        let page = try folder.text("site/alps/index.html")
        for text in ["Top &lt;1&gt;", "alt=\"Snow\"", "<meta name=mine>", "content: '<\\/style>'"] {
            #expect(page.contains(text), "\(text)")
        }
    }

    @Test(.needs(.expat)) func picturesSortByDateOrColor() throws {
        try publish("--sort date")
        #expect(try values(of: "data-color", in: "alps/index.html") == ["#640000", "#c80000"])
        let names = try Run("analyze @photos -r --sort date -f csv", in: folder).output.matches(
            of: /(.)\.png/
        ).map(\.1)
        #expect(names == ["b", "a", "c"])
        #expect(
            try Run("at --colors #111,#fff,#000,#888 --sort color --offset 0:3:1 --width 1").output
                == "#ffffff\n#888888\n#111111\n#000000\n")
    }

    @Test(arguments: 0..<20) func theColorOrderIsNearlyTheShortest(seed: Int) {
        var random = SeededRandom(seed)
        let colors = (0..<7).map { _ in random.color() }
        let points = colors.map { Oklab.coordinates(of: $0.components) }
        func distance(_ a: Int, _ b: Int) -> Double {
            ((points[a] - points[b]) * (points[a] - points[b])).sum().squareRoot()
        }
        func shortest(from last: Int?, through rest: [Int]) -> Double {
            rest.map { next in
                (last.map { distance($0, next) } ?? 0)
                    + shortest(from: next, through: rest.filter { $0 != next })
            }.min() ?? 0
        }
        let order = ColorOrder.indices(of: colors)
        #expect(order.sorted() == Array(colors.indices))
        #expect(
            zip(order, order.dropFirst()).map(distance).reduce(0, +) <= 1.1
                * shortest(from: nil, through: order))
    }

    @Test(arguments: 0..<20) func rowsFillTheWidthAtOneHeight(seed: Int) {
        var random = SeededRandom(seed)
        let ratios = (0..<random.int(1...40)).map { _ in random.pick([0.25, 0.67, 1, 1.5, 1.5, 4, 12]) }
        var cells = Array(zip(JustifiedRows(ratios: ratios, length: 3.8).cells, ratios))[...]
        #expect(cells.count == ratios.count)
        while let first = cells.first {
            let row = cells.prefix(first.0.gaps + 1)
            cells = cells.dropFirst(row.count)
            let width = row.map(\.0.share).reduce(0, +)
            #expect(width < 1 + 1e-9)
            #expect(cells.isEmpty || width > 1 - 1e-9)
            #expect(row.allSatisfy { abs($0.share / $1 - first.0.share / first.1) < 1e-9 })
        }
    }
}
