import Foundation
import GallerySystem
import Testing

/// What each key of a `gallery.txt` does.
struct CurationTests {
    private let library: Library

    init() throws {
        library = try Library([
            "2023/Lake/a.png": 10, "2023/Lake/b.png": 11, "2023/Lake/c.png": 12, "2023/Lake/drafts/d.png": 13,
            "2024/Smithers/e.png": 20, "Town/f.png": 30,
        ])
    }

    @Test func anAlbumIsHeadedByItsOwnTitleAndGroupedByItsParents() throws {
        try library.curate("", "title: Places\n\nAll of them.")
        try library.curate(
            "2023/Lake",
            "title: Lake District\ncover: b.png\nfirst: c.png\nhide: drafts\n\nFive\ndays.\n\nRain.")
        try library.curate("2024", "title: This year\n\nSo far.")
        try library.curate("2024/Smithers", "title: A wedding")
        try library.publish()
        #expect(try library.outline() == ["h2 2023", "Lake District", "h2 This year", "A wedding", "Town"])
        #expect(try library.addresses() == [11: "lake-district", 20: "a-wedding", 30: "town"])
        #expect(try library.reds(in: "site/lake-district/index.html") == [12, 10, 11])
        let album = try library.folder.text("site/lake-district/index.html")
        #expect(album.contains("<h1 dir=\"auto\">Lake District</h1>"))
        #expect(album.contains(">Five days.</p><p dir=\"auto\">Rain.</p>"))
        let overview = try library.folder.text("site/index.html")
        for text in [">Places</h1>", ">All of them.</p>", ">So far.</p>", "<hr>"] {
            #expect(overview.contains(text), "\(text)")
        }
        for secret in ["Smithers", "drafts", "photos", "b.png"] {
            #expect(try !library.siteMentions(secret), "\(secret)")
        }
    }

    @Test func theFoldersThatLeadToTheGivenOnesAreNoHeadings() throws {
        try library.publish("@photos/2024/Smithers @photos/2023/Lake/drafts --albums")
        #expect(try library.outline() == ["Smithers", "drafts"])
    }

    @Test func aFolderWithPicturesAndAlbumsStandsAmongThem() throws {
        try library.publish()
        #expect(
            try library.outline() == ["h2 2023", "h3 Lake", "Lake", "drafts", "h2 2024", "Smithers", "Town"])
    }

    @Test(.needs(.expat)) func sortHoldsHereAndBelowAndFirstGoesBeforeIt() throws {
        let library = try Library(["Undated/u.png": 9])
        for (red, name) in ["Old/a", "Mid/a", "Old/b", "Mid/b", "New/a", "New/b"].enumerated() {
            try library.add("\(name).png", red: UInt8(red), taken: "202\(red)-05-01T10:00:00")
        }
        try library.curate("", "sort: newest")
        try library.curate("Mid", "sort: date")
        try library.publish()
        #expect(try library.outline() == ["New", "Mid", "Old", "Undated"])
        #expect(try library.reds(in: "site/old/index.html") == [2, 0])
        #expect(try library.reds(in: "site/mid/index.html") == [1, 3])
        try library.publish("@photos --albums --sort date")
        #expect(try library.outline() == ["Old", "Mid", "New", "Undated"])

        try library.curate("", "sort: newest\nfirst: Undated\nfirst: Old\nfirst: Undated")
        try library.publish()
        #expect(try library.outline() == ["Undated", "Old", "New", "Mid"])
        for page in ["strip/", "page.html"] {
            try library.publish("@photos -r", to: page)
            #expect(try library.reds(in: page.replacing("/", with: "/index.html")) == [9, 2, 0, 5, 4, 1, 3])
        }
    }

    @Test(arguments: [
        ("hide: 2023/Lake/a.png\nhide: Town/", [11, 12, 13, 20]), ("hide: 2023\\Lake", [20, 30]),
        ("hide: ./town", [10, 11, 12, 13, 20]), ("hide: d*.PNG", [10, 11, 12, 20, 30]),
        ("hide: 20*3\nhide: */Smi*/e.png", [30]),
    ])
    func hideTakesPathsAndPatterns(text: String, reds: [Int]) throws {
        try library.curate("", text)
        try library.publish("@photos -r")
        #expect(try library.reds(in: "site/index.html") == reds)
    }

    @Test func whatIsHiddenStaysSoHoweverTheGalleryIsGiven() throws {
        try library.curate("", "hide: 2023/Lake/b.png\nhide: 2024")
        #expect(try Run("analyze @photos/2023 -r -o @g.json", in: library.folder).status == 0)
        let lake = "@photos/2023/Lake"
        for gallery in [
            "@g.json", "@photos/2023 @photos/2024 @photos/gallery.txt -r",
            "\(lake) \(lake)/b.png @photos/2024 -r",
            "@photos/Town/../2023 @photos/2024/. -r", "@photos/2023 -r",
        ] {
            try library.publish(gallery, to: "page.html")
            #expect(try library.reds(in: "page.html") == [10, 12, 13], "\(gallery)")
        }
    }

    @Test func aHiddenFolderIsShownWhenItAloneIsGiven() throws {
        try library.curate("", "hide: 2023\nhide: c*\nhide: Town/gone.png\nsomething else")
        try library.publish("@photos/2023/Lake")
        #expect(try library.reds(in: "site/index.html") == [10, 11])
        #expect(try library.publish("@photos/Town", status: 1).errors.contains("'Town/gone.png' matches no"))
    }

    @Test(
        arguments: [
            ("gallery.txt", Array("hide: Town/f.png\n\nCaf".utf8) + [0xe9], "not UTF-8"),
            ("gallery.txt", [], "empty"),
            ("gallery.txt.txt", Array("hide: Town/f.png".utf8), "save it as plain text"),
        ] as [(String, [UInt8], String)])
    func aFileAboveTheGalleryThatCannotBeReadStopsTheRun(name: String, bytes: [UInt8], cause: String) throws {
        try library.folder.write("photos/\(name)", bytes)
        let run = try library.publish("@photos/Town", status: 1)
        #expect(run.errors.contains("photos/\(name): "))
        #expect(run.errors.contains(cause))
        #expect(run.errors.contains("nothing was written"))
    }

    @Test func aFileAboveTheGalleryCountsInAnyCase() throws {
        try library.folder.write("photos/Gallery.TXT", "hide: 2023/Lake/b.png".utf8)
        try library.folder.write("photos/gallery.rtf", "A letter".utf8)
        try library.publish("@photos/2023/Lake")
        #expect(try library.reds(in: "site/index.html") == [10, 12])
    }

    @Test func hidingTakesAPublishedPictureAway() throws {
        try library.publish()
        try library.curate("2023/Lake", "hide: a.png\nhide: drafts")
        let run = try library.publish()
        #expect(
            run.errors.contains("@photos/2023/Lake/gallery.txt: line 2: left out what it hides (pictures: 1)")
        )
        #expect(try library.folder.files(in: "site/pictures").count == 4)
        #expect(try !library.siteMentions("drafts"))
    }

    @Test func aRenamedFileDoesNotBecomePublic() throws {
        try library.curate("Town", "hide: secret*")
        try library.add("Town/secret.png", red: 99)
        try library.folder.write("photos/Town/secret.xmp", [])
        try library.publish()
        let before = try library.folder.files(in: "site")
        // The sidecar stays behind, and in the end the folder has no picture at all.
        for (old, new) in [
            ("Town/secret.png", "Town/g.png"), ("Town/g.png", "g.png"), ("Town/f.png", "f.png"),
        ] {
            try library.folder.move("photos/\(old)", to: "photos/\(new)")
            let run = try library.publish(status: 1)
            #expect(
                run.errors.contains(
                    "@photos/Town/gallery.txt: line 1: 'secret*' matches no picture or subfolder"))
            #expect(try library.folder.files(in: "site") == before)
        }
    }

    @Test func aNameMayStandForWhatThisRunDoesNotShow() throws {
        try FileManager.default.createDirectory(
            atPath: library.folder["photos/2023/Lake/empty"], withIntermediateDirectories: false)
        try library.curate("2023/Lake", "hide: drafts\nhide: empty\ncover: b.png\nfirst: c.png")
        try library.publish("@photos/2023/Lake/a.png --albums")
        #expect(try library.addresses() == [10: "lake"])
    }

    @Test func theMenuIsOnEveryPageAndWordsStayText() throws {
        let hostile = "<script>'\"&"
        try library.curate(
            "",
            "title: \(hostile)\nlink: \(hostile) | about.html?a=\"b\nlink: Mail | a@example.org\n\n\(hostile)"
        )
        try library.curate("2023", "title: \(hostile)1\n\n\(hostile)")
        try library.curate("2023/Lake", "title: \(hostile)2\n\n\(hostile)")
        let run = try library.publish("@photos --albums --url https://example.org/")
        #expect(run.errors.contains("the menu links to @site/about.html, which is not there"))
        let pages = try library.folder.files(in: "site").keys.filter { $0.hasSuffix(".html") }
        #expect(pages.count == 11)
        for page in pages {
            let html = try library.folder.text("site/\(page)")
            let wayUp = page == "index.html" ? "" : "../"
            #expect(
                html.contains(
                    "<a href=\"\(wayUp)about.html?a=&quot;b\" dir=\"auto\">&lt;script&gt;&#39;&quot;&amp;</a>"
                ))
            #expect(html.contains("href=\"mailto:a@example.org\""))
            #expect(!html.contains(hostile))
        }
        try library.folder.write("site/about.html", [])
        #expect(try !library.publish().errors.contains("warning"))
    }

    @Test func aPictureThatIsNamedTwiceAppearsOnce() throws {
        try library.publish("@photos/Town/f.png @photos/2024 @photos @photos/Town/../Town/f.png -r")
        #expect(try library.reds(in: "site/index.html") == [30, 20, 10, 11, 12, 13])
        try library.publish("@photos @photos/Town @photos/./Town/f.png --albums")
        #expect(try library.reds(in: "site/town/index.html") == [30])
    }

    /// Swift's own regular expressions are the reference.
    @Test(arguments: 0..<12) func aPatternHidesWhatItsExpressionMatches(seed: Int) throws {
        var random = SeededRandom(seed)
        let names = ["a", "b", "aa", "ab", "ba", "aba", "abab", "baab", "bbb"]
        let library = try Library(["kept.png": 200])
        for (red, name) in names.enumerated() { try library.add("\(name).png", red: UInt8(red)) }
        let pattern = (0..<random.int(1...3)).map { _ in random.pick(["a", "b", "ab", "a*", "*b", "*a*"]) }
            .joined()
        let expression = try Regex(pattern.replacing("*", with: ".*"))
        let shown = try names.indices.filter { try expression.wholeMatch(in: names[$0]) == nil }
        try library.curate("", "hide: \(pattern).png")
        let matchesNothing = shown.count == names.count
        try library.publish("@photos", status: matchesNothing ? 1 : 0)
        if !matchesNothing {
            #expect(try library.reds(in: "site/index.html").sorted() == shown + [200], "\(pattern)")
        }
    }
}
