import Foundation
import GalleryColor
import Testing

struct AtCommandTests {
    let black = Picture.flat(0, 0, 0).png()
    let red = Picture.flat(255, 0, 0).png()
    let blue = Picture.flat(0, 0, 255).png()

    @Test(arguments: [
        ("--offset 540", "#9d0062"), ("--offset=-540 --direction negative", "#9d0062"),
        ("--offset -9 --offset 1e9", "#000000 #0000ff"),
        ("--offset 540 -f rgb", "rgb(157, 0, 98)"), ("--offset 400 --spacing 10", "#ff0000"),
        ("--offset -195 --loop", "#000080"),
        ("--offset 195 --space linear", "#bc0000"), ("--offset 780:0:-390", "#0000ff #ff0000 #000000"),
        ("--offset 0:0.3:0.1", "#000000 #000000 #000000 #000000"),
        (
            "--offset 585 -f json",
            ##"{"offset": 585, "page": 1, "next": 2, "fraction": 0.5, "hex": "#800080", "rgb": [127.5, 0, 127.5], "alpha": 1, "text": "#ffffff", "current": 2}"##
        ),
    ])
    func printsBackgrounds(options: String, expected: String) throws {
        let run = try Run("at --colors #000,#f00,#00f --width 390 " + options)
        #expect(run.lines.joined(separator: " ") == expected)
        #expect(run.status == 0)
        #expect(run.errors.isEmpty)
    }

    @Test func readsFoldersImagesAndManifests() throws {
        let folder = try Folder(["1.png": black, "2.png": red, "10.png": blue])
        _ = (try Run("analyze @ -o @g.json", in: folder), try Run("analyze @ -o @g.jsonl", in: folder))
        for gallery in ["@", "@1.png @2.png @10.png", "@g.json", "@g.jsonl"] {
            #expect(try Run("at \(gallery) --offset 540 --width 390", in: folder).output == "#9d0062\n")
        }
    }

    @Test func decodesOnlyThePagesThatItNeeds() throws {
        let folder = try Folder([
            "1.png": black, "2.png": red, "3.png": [], "4.png": [], "5.png": blue, "6.png": [],
        ])
        let near = try Run("at @ --offset 0.5 --width 1", in: folder)
        #expect(near.output == "#800000\n")
        #expect(near.status == 0)
        #expect(near.errors.isEmpty)
        for loop in ["", "--loop"] {
            let all = try Run("at @ --offset -1:6:0.5 --width 1 \(loop)", in: folder)
            let each = try stride(from: -1, through: 6, by: 0.5).flatMap {
                try Run("at @ --offset \($0) --width 1 \(loop)", in: folder).lines
            }
            #expect(each == all.lines)
            #expect(all.status == 1)
        }
    }

    @Test func refusesGalleriesWithoutColor() throws {
        let folder = try Folder(["bad/1.png": [], "none/notes.txt": []])
        for (gallery, message) in [
            ("@bad", "no page of the gallery has a color"), ("@none", "no images"), ("@gone", "no such file"),
        ] {
            let run = try Run("at \(gallery) --offset 0 --width 1", in: folder)
            #expect(run.status == 1)
            #expect(run.output.isEmpty)
            #expect(run.errors.contains(message))
        }
    }

    @Test func readsOffsetsFromStandardInput() throws {
        let run = try Run(
            "at --colors 000,fff --width 2 --offset -", input: "\u{feff}0\r\n\r\n 1 \n2\nx\n2\n")
        #expect(run.lines == ["#000000", "#808080", "#ffffff"])
        #expect(run.status == 2)
        #expect(run.errors.contains("not 'x'"))
    }

    @Test func readsManifestsAsPeopleSaveThem() throws {
        let text =
            ##"{"version": 1, "note": "mine", "images": [{"hex": "#F00"},\##r\##n\##r\##n{"hex": "00f", "rgb": [1, 2, 3], "x": 1}]}"##
        for bytes in [
            ascii(text), ascii("\u{feff}" + text + "\r\n"),
            ("\u{feff}" + text).utf16.flatMap { littleEndian(Int($0), 2) },
        ] {
            #expect(
                try Run("at @g.json --offset 1 --width 2", in: Folder(["g.json": bytes])).output
                    == "#800080\n")
        }
    }

    @Test(arguments: [
        (#"{"version": 2, "pages": 0}"#, "manifest format version 2 is newer"),
        (#"{"version": 1"#, "not valid JSON"),
        (#"{"name": "x"}"#, "'version' is missing"),
        (#"{"version": 1, "images": [{"hex": "red"}]}"#, "'images[0].hex': 'red' is not a hex color"),
        (#"{"version": 1, "images": [{"path": "a"}]}"#, "the record has no color"),
    ])
    func refusesBadManifests(text: String, message: String) throws {
        let run = try Run("at @g.json --offset 0 --width 1", in: Folder(["g.json": ascii(text)]))
        #expect(run.status == 1)
        #expect(run.errors.hasPrefix("gallerybg: @g.json: "))
        #expect(run.errors.contains(message))
    }
}
