import Foundation
import GalleryColor
import Testing

struct SiteTests {
    private func pictures(in folder: Folder) throws -> Set<String> {
        Set(try FileManager.default.contentsOfDirectory(atPath: folder["site/pictures"]))
    }

    private func publish(_ folder: Folder, _ options: String = "") throws -> Run {
        try Run("preview @photos -o @site/ \(options)", in: folder)
    }

    @Test func picturesComeInSeveralWidthsWithTheirColors() throws {
        let photo = Picture.photo(1200, 300)
        let folder = try Folder(["photos/secret-name.jpg": photo.jpeg])
        #expect(try publish(folder, "--max-size 1100").status == 0)
        let page = try folder.text("site/index.html")
        var sizes: [[Int?]] = []
        for name in try pictures(in: folder) {
            let record = try analyze(folder.bytes("site/pictures/\(name)"))
            expectColor(record.color, near: photo.mean(), within: 1.5)
            #expect(page.contains("pictures/\(name) \(record.width ?? 0)w"))
            sizes.append([record.width, record.height])
        }
        #expect(Set(sizes) == [[480, 120], [860, 215], [1100, 275]])
        #expect(page.contains("--placeholder:url(data:image/png"))
        #expect(!page.contains("<figcaption"))
        #expect(try !(page + folder.text("site/.gallerybg-site")).contains("secret-name"))
    }

    @Test func aSecondRunRedoesOnlyWhatChanged() throws {
        let folder = try Folder([
            "photos/a.png": Picture.flat(9, 0, 0).png(), "photos/b.png": Picture.flat(0, 90, 0).png(),
        ])
        #expect(try publish(folder).errors.contains("2 new, 0 unchanged"))
        let before = try pictures(in: folder)
        let page = try folder.text("site/index.html")
        #expect(try publish(folder).errors.contains("0 new, 2 unchanged"))
        #expect(try folder.text("site/index.html") == page)

        try folder.write("photos/b.png", Picture.flat(0, 0, 200).png())
        #expect(try publish(folder).errors.contains("1 new, 1 unchanged"))
        let after = try pictures(in: folder)
        #expect(after.count == 2)
        #expect(after.intersection(before).count == 1)
        #expect(try folder.text("site/index.html").contains("data-color=\"#0000c8\""))

        try FileManager.default.removeItem(atPath: folder["site/pictures/\(after.first!)"])
        #expect(try publish(folder).errors.contains("1 new, 1 unchanged"))
        #expect(try publish(folder, "--quality 30").errors.contains("2 new, 0 unchanged"))
    }

    @Test func otherPeoplesFilesStay() throws {
        let mine = ascii("mine")
        let folder = try Folder([
            "photos/a.png": Picture.flat(9, 0, 0).png(), "site/CNAME": mine,
            "site/pictures/0123456789abcdef-480.jpg": mine,
        ])
        #expect(try publish(folder).status == 0)
        try folder.write("site/pictures/.gallerybg-1z.tmp", ascii("left by a killed run"))
        #expect(try publish(folder).status == 0)
        #expect(try pictures(in: folder).count == 2)
        for name in ["CNAME", "pictures/0123456789abcdef-480.jpg"] {
            #expect(try folder.bytes("site/\(name)") == mine)
        }

        for page in [try mine + folder.bytes("site/index.html"), mine, []] {
            try folder.write("site/index.html", page)
            let run = try publish(folder)
            #expect(run.status == 1)
            #expect(run.errors.contains("index.html is not as gallerybg wrote it"))
            #expect(try folder.bytes("site/index.html") == page)
        }
    }

    @Test func aBrokenPictureCostsNoOtherItsPageAndNoSiteItsPictures() throws {
        let folder = try Folder(["photos/a.png": Picture.flat(9, 0, 0).png(), "photos/b.jpg": ascii("words")])
        let run = try publish(folder)
        #expect(run.status == 1)
        #expect(run.errors.contains("@photos/b.jpg: "))
        let page = try folder.text("site/index.html")
        try folder.write("photos/a.png", ascii("words"))
        #expect(try publish(folder).errors.contains("was left as it was"))
        #expect(try folder.text("site/index.html") == page)
        #expect(try pictures(in: folder).count == 1)
    }

    @Test func aSiteInsideItsGalleryDoesNotShowItself() throws {
        let folder = try Folder(["a.png": Picture.flat(9, 0, 0).png()])
        #expect(try Run("preview @ -r -o @site/", in: folder).errors.contains("1 new, 0 unchanged"))
        #expect(try Run("preview @ -r -o @site", in: folder).errors.contains("0 new, 1 unchanged"))
    }

    @Test func aManifestsWordsStayText() throws {
        let manifest = ##"[{"path": "a.png", "hex": "#123", "title": "<b>Pier</b>", "alt": "A \"pier\""}]"##
        let folder = try Folder(["a.png": Picture.flat(9, 0, 0).png(), "g.json": ascii(manifest)])
        #expect(try Run("preview @g.json -o @site/", in: folder).status == 0)
        let page = try folder.text("site/index.html")
        #expect(page.contains(">&lt;b&gt;Pier&lt;/b&gt;</figcaption>"))
        #expect(page.contains("alt=\"A &quot;pier&quot;\""))
        #expect(try Run("preview @g.json -o -", in: folder).output.contains("a.png</b> <span>#112233</span>"))
    }

    @Test func namesAsCaptionsPublishNoDescription() throws {
        let png = Picture.flat(9, 0, 0).png(("tEXt", ascii("Description\0Private note")))
        let folder = try Folder(["photos/a.png": png])
        for (captions, isShown) in ["title": true, "name": false, "none": false] {
            #expect(try publish(folder, "--captions \(captions)").status == 0)
            #expect(try folder.text("site/index.html").contains("Private note") == isShown)
        }
    }

    @Test(arguments: ["--link", "--quality 0", "--max-size 9000", "--captions names"])
    func refusesWrongUsage(options: String) throws { #expect(try publish(Folder(), options).status == 2) }

    @Test(.needs(tools: "gzip")) func theScriptIsSmall() throws {
        let zipped = try Tool.convert(["a.js": Run("script").outputBytes], "sh -c gzip<a.js>$0 a.gz")
        #expect((1000..<4000).contains(zipped.count))
    }

    @Test func analyzeWritesTheColorsThatATonedGalleryHas() throws {
        let folder = try Folder(["a.png": Picture.flat(200, 40, 90).png()])
        let hex = try Run("at @a.png --tone dark --offset 0 --width 1", in: folder).lines[0]
        for (format, text) in [
            "jsonl": "\"toned\": \"\(hex)\"", "csv": ",dark,\(hex),\(hex),", "css": "png: \(hex);",
            "table": hex,
        ] {
            let output = try Run("analyze @a.png --tone dark --include accent -f \(format)", in: folder)
                .output
            #expect(output.contains(text))
            #expect(output.contains("#c8285a"))
        }
    }
}
