import Foundation
import GalleryColor
import GalleryRecords
import GallerySystem
import Testing

@testable import GalleryCommands

struct BatchCommandTests {
    let red = Picture.flat(255, 0, 0).png()

    @Test func readsPathListsAsPeopleSaveThem() throws {
        let folder = try Folder(["a.png": red, "b é.png": red, "c\n.png": red])
        let (a, b) = (folder["a.png"], folder["b é.png"])
        let lists = [
            ascii("\(a)\n\(b)"), ascii("\u{feff}\(a)\r\n\r\n  \r\n\(b)\r\n"), ascii("\"\(a)\"\n \(b) \n"),
            "\u{feff}\(a)\r\n\(b)\r\n".utf16.flatMap { littleEndian(Int($0), 2) },
            "\u{feff}\(a)\n\(b)".utf16.flatMap { littleEndian(Int($0), 2).reversed() }, ascii("\(a)\r\(b)\r"),
        ]
        for list in lists {
            let run = try Run(["analyze", "--files-from", "-", "-f", "jsonl"], in: folder, input: list)
            #expect(try run.records().map(\.path) == ["@a.png", "@b é.png"])
            #expect(run.status == 0)
        }
        try folder.write("list", ascii("\(folder["c\n.png"])\0\(a)\0"))
        #expect(
            try Run("analyze --files-from @list -0 -f jsonl", in: folder).records().map(\.path) == [
                "@c\n.png", "@a.png",
            ])
        let withoutNull = try Run("analyze --files-from @list", in: folder)
        #expect(withoutNull.status == 1)
        #expect(withoutNull.errors.contains("--null"))
        #expect(
            try Run("analyze --files-from - -f json").output
                == "{\"version\": 1, \"method\": \"mean\", \"images\": [\n]}\n")
    }

    @Test func optionsCombine() throws {
        let picture = Picture(10, 10) { x, y in
            y > 0 ? [0, 255, 0, 255] : (x < 5 ? .zero : (x < 8 ? [255, 0, 0, 255] : [0, 0, 255, 255]))
        }
        let line = "analyze @ --region top --backdrop fff --ignore #fff:0 --palette 4 --method dominant -f "
        let folder = try Folder(["a.png": picture.png()])
        #expect(
            try Run(line + "jsonl", in: folder).output.contains(
                ##""palette": [{"hex": "#ff0000", "share": 0.6}, {"hex": "#0000ff", "share": 0.4}]"##))
        #expect(
            try Run(line + "csv", in: folder).lines[1]
                == "@a.png,ok,png,10,10,#ff0000,255,0,0,0.5,#000000,#ff0000:0.6 #0000ff:0.4,,,")
    }

    @Test(arguments: [
        ("=1+1.png", "'=1+1.png"), ("@x", "'@x"), (" -2", "' -2"), ("'a", "''a"),
        ("a,\"b\"\n", "\"a,\"\"b\"\"\n\""), ("a;=b", "\"a;=b\""),
    ])
    func namesStayTextInCSV(name: String, field: String) {
        #expect(
            CSVLayout(fields: RecordField.standard, isTerminal: false).text(
                for: ImageRecord(path: ImagePath(name), color: .white), isFirst: true
            ).hasPrefix(field + ",ok,"))
    }

    @Test func namesStayTextAndApartInCSS() {
        func text(_ path: ImagePath) -> String {
            CSSLayout().text(for: ImageRecord(path: path, color: .white), isFirst: true)
        }
        #expect(text("x/a.png") == "  --color-x\\/a\\.png: #ffffff;\n  --text-x\\/a\\.png: #000000;\n")
        #expect(text("}<;é").hasPrefix(#"  --color-\00007d\00003c\00003b\0000e9: "#))
        let paths: [ImagePath] = [
            "a.png", "A.png", "a-png", "a png", "a_png", "a/png", "\u{e9}", "e\u{301}",
            ImagePath(bytes: [0xfe]), ImagePath(bytes: [0xff]), "ff",
        ]
        #expect(Set(paths.map { Array(text($0).utf8) }).count == paths.count)
    }

    @Test func progressShowsCountRateAndTimeLeft() {
        #expect(
            ProgressBar.text(done: 100, total: 400, seconds: 25, columns: 56)
                == "██░░░░░░ 100/400  4/s  1:15 left")
        #expect(ProgressBar.text(done: 50, total: nil, seconds: 2, columns: 80) == "50 files  25/s")
    }

    @Test func everyEntryOfAZeroSeparatedListGetsARecord() throws {
        let run = try Run("analyze --files-from - --null -f jsonl", input: "\0 \0")
        #expect(try run.records().map(\.path) == ["", " "])
        #expect(run.status == 1)
    }

    @Test(.needs(tools: "sh")) func aFolderPastTheLongestPathGetsARecord() throws {
        let name = String(repeating: "d", count: 250)
        // Each step moves the tree into a new folder, so no path in the script is long.
        let script = "mkdir t; for i in $(seq 20); do mkdir n; mv t n/\(name); mv n t; done; mv t $1"
        let folder = try Folder(["deep.sh": ascii(script), "drop.sh": ascii("rm -r $1")])
        _ = try Tool.convert(["x": []], "sh \(folder["deep.sh"]) \(folder["deep"]) x")
        defer { _ = try? Tool.convert(["x": []], "sh \(folder["drop.sh"]) \(folder["deep"]) x") }
        let run = try Run("analyze @deep -r -f jsonl", in: folder)
        #expect(try run.records().map(\.error?.message) == ["file name too long"])
        #expect(run.status == 1)
    }

    @Test(
        .needs(.expat),
        arguments: [
            "preview @d/photo -o @d/photo", "analyze @d -f json -o @d/photo",
            "preview --colors 000 -o @d/photo",
            "animate wipe -o @d/photo", "analyze @d -f json -o @link", "preview @d --logo @logo -o @logo",
        ])
    func noCommandReplacesAnImageThatHasNoExtension(line: String) throws {
        let photo = Picture.flat(1, 2, 3).png()
        let logo = ascii("<svg><path d='M0 0h1v1z'/></svg>")
        let folder = try Folder(["d/photo": photo, "logo": logo])
        try #require(symlink("d/photo", folder["link"]) == 0)
        #expect(try Run(line, in: folder).status == 2)
        #expect(try folder.bytes("d/photo") == photo)
        #expect(try folder.bytes("logo") == logo)
    }
}
