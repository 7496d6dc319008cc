import Foundation
import GalleryColor
import GalleryManifests
import GalleryRecords
import GallerySystem
import Testing

struct TypedWordsTests {
    private let png = Picture.flat(9, 0, 0).png(("tEXt", ascii("Title\0Embedded")))

    private func title(in manifest: String) throws -> String? {
        try SavedRecords(bytes: ascii(manifest)).records[0].title
    }

    @Test(arguments: ["json", "jsonl", "csv"]) func aNewManifestKeepsThem(format: String) throws {
        let folder = try Folder(["p/a.png": png, "p/new.png": png])
        let rows = "path,hex,title,alt,Notes\n\(folder["p/./a.png"]),#111,'90s,=A,x\ngone.png,#222,Lost,,\n"
        let name = try folder.write("m.\(format)", ascii(rows))
        let run = try Run("analyze @p -o \(name)", in: folder)
        #expect(run.errors.contains("dropped the words for gone.png: 'Lost'"))
        #expect(run.errors.contains("the field 'Notes' held"))
        #expect(try Run("analyze @p -o \(name)", in: folder).errors == "")
        let records = try SavedRecords(bytes: folder.bytes("m.\(format)")).records
        #expect(records[0].title == "'90s")
        #expect(records.map(\.alt) == ["=A", nil])
        #expect(records[0].color?.hex == "#090000")
    }

    @Test func aManifestThatCannotBeReadKeepsItsCaptions() throws {
        let windows = ascii("path,hex,title\na.png,#111,Tea\nb.png,#111,Caf") + [0xe9, 10]
        let folder = try Folder(["a.png": png, "m.csv": windows])
        for command in ["analyze @a.png -o @m.csv", "preview @m.csv -o -"] {
            #expect(try Run(command, in: folder).errors.contains("@m.csv: the file is not UTF-8"))
        }
        #expect(try folder.bytes("m.csv") == windows)
    }

    @Test(arguments: [
        (##"{"hex": "#111", "title": 1987}"##, "1987"), (##"{"hex": "#111", "Caption": "Pier"}"##, "Pier"),
        ("hex,Caption\n#111,Pier", "Pier"), ("hex,title\n#111,'90s party", "'90s party"),
        ("hex,title\n#111,'=1", "=1"), ("hex,title\n#111,", ""),
        ("hex,red,green,blue,title\n#111,,17,17,A", "A"),
    ])
    func readsWhatWasTyped(manifest: String, expected: String) throws {
        #expect(try title(in: manifest) == expected)
    }

    @Test func aPageSaysWhatItDoesNotShow() throws {
        let manifest = "path,hex,title,Place\na.png,#111,,Oslo"
        let run = try Run(
            "preview @m.csv -o - --captions title", in: Folder(["a.png": png, "m.csv": ascii(manifest)]))
        #expect(run.errors.contains("'Place' is not shown"))
        #expect(!run.output.contains("Embedded"))
    }

    @Test(.needs(.expat), arguments: ["json", "jsonl", "csv"]) func onlyTypedWordsOutliveTheFilesOwn(
        format: String
    ) throws {
        let words = ["dc:title": "Own title", "dc:description": "Own description"]
        let folder = try Folder([
            "p/a.png": Picture.flat(9, 0, 0).png(xmp: words),
            "p/b.png": Picture.flat(0, 9, 0).png(xmp: [
                "dc:title": "Old title", "dc:description": "Old description",
            ]),
        ])
        let name = "m.\(format)"
        _ = try Run("analyze @p --metadata -o @\(name)", in: folder)
        try folder.write(name, folder.text(name).replacing("Old ", with: "Typed ").utf8)
        try folder.write("p/a.png", Picture.flat(9, 0, 0).png())
        #expect(try !Run("preview @\(name) --captions title -o -", in: folder).output.contains("Own "))
        for options in ["--metadata", "--metadata", "", "--metadata"] {
            #expect(try Run("analyze @p \(options) -o @\(name)", in: folder).status == 0)
            let records = try SavedRecords(bytes: folder.bytes(name)).records
            #expect(try !folder.text(name).contains("Own "))
            #expect(records[1].title == "Typed title")
            #expect(records[1].metadata.description == "Typed description")
        }
        try folder.write("p/a.png", Picture.flat(9, 0, 0).png(xmp: words))
        _ = try Run("analyze @p --metadata -o @\(name)", in: folder)
        #expect(try title(in: folder.text(name)) == "Own title")
    }

    @Test func removingATypedTitleBringsBackTheFilesOwn() throws {
        let folder = try Folder(["a.png": png])
        _ = try Run("analyze @a.png --metadata -o @m.json", in: folder)
        try folder.write("m.json", folder.text("m.json").replacing(#""title": "Embedded", "#, with: "").utf8)
        #expect(try title(in: folder.text("m.json")) == nil)
        _ = try Run("analyze @a.png --metadata -o @m.json", in: folder)
        #expect(try title(in: folder.text("m.json")) == "Embedded")
    }

    @Test(.needs(.expat)) func aTitleThatIsAddedLaterReachesACSV() throws {
        let folder = try Folder()
        for words in [[:], ["dc:title": "New"]] {
            try folder.write("a.png", Picture.flat(9, 0, 0).png(xmp: words))
            _ = try Run("analyze @a.png --metadata -o @m.csv", in: folder)
            #expect(try title(in: folder.text("m.csv")) == words["dc:title"] ?? "")
        }
    }

    @Test func wordsThatNothingMarksAsCopiedAreKept() throws {
        let folder = try Folder(["a.png": Picture.flat(9, 0, 0).png()])
        let record =
            ##"{"path": "\##(folder["a.png"])", "hex": "#090000", "title": "Pier", "description": "Planks"}"##
        try folder.write("m.jsonl", ascii(record))
        #expect(try Run("analyze @a.png --metadata -o @m.jsonl", in: folder).errors == "")
        #expect(try folder.text("m.jsonl").contains(#""title": "Pier", "description": "Planks""#))
    }

    @Test(.needs(.expat), arguments: ["json", "csv"]) func aBlankedTitleStaysHiddenWhenItsFolderIsRenamed(
        format: String
    )
        throws
    {
        let words = ["dc:title": "Secret", "dc:description": "Private"]
        let folder = try Folder(["p/x/a.png": Picture.flat(9, 0, 0).png(xmp: words)])
        let name = "m.\(format)"
        _ = try Run("analyze @p -r --metadata -o @\(name)", in: folder)
        try folder.write(name, folder.text(name).replacing("Secret", with: "").utf8)
        try folder.move("p/x", to: "p/y")
        _ = try Run("analyze @p -r --metadata -o @\(name)", in: folder)
        let page = try Run("preview @\(name) --captions title -o -", in: folder)
        #expect(page.status == 0)
        #expect(!page.output.contains("Secret"))
        #expect(!page.output.contains("Private"))
    }

    @Test(.needs(.expat)) func aFilesDescriptionShowsThroughACSVThatHasNoTitleForIt() throws {
        let folder = try Folder(["a.png": Picture.flat(9, 0, 0).png(xmp: ["dc:description": "A ridge"])])
        _ = try Run("analyze @a.png --metadata -o @m.csv", in: folder)
        #expect(try Run("preview @m.csv --captions title -o -", in: folder).output.contains("A ridge"))
        try folder.write("m.csv", folder.text("m.csv").replacing("A ridge", with: "").utf8)
        #expect(try !Run("preview @m.csv --captions title -o -", in: folder).output.contains("A ridge"))
    }

    @Test(.needs(.expat), arguments: ["json", "csv"]) func hiddenWordsStayHiddenInANewExport(format: String)
        throws
    {
        let words = ["dc:title": "Secret"]
        let folder = try Folder(["p/a.png": Picture.flat(9, 0, 0).png(xmp: words)])
        let command = "analyze @p --metadata -o @m.\(format)"
        _ = try Run(command, in: folder)
        try folder.write("m.\(format)", folder.text("m.\(format)").replacing("Secret", with: "").utf8)
        try folder.remove("p/a.png")
        try folder.write("p/final.png", Picture.flat(90, 0, 0).png(xmp: words))
        for _ in 0..<2 {
            _ = try Run(command, in: folder)
            #expect(try title(in: folder.text("m.\(format)")) == "")
        }
    }

    @Test(.needs(tools: "setpriv")) func aLockedFolderKeepsItsWords() throws {
        let folder = try Folder([
            "p/a.png": png, "p/x/b.png": png, "m.csv": ascii("path,hex,title\np/x/b.png,#111,Typed\n"),
        ])
        for mode: mode_t in [0, 0, 0o755] {
            chmod(folder["p/x"], mode)
            let done = try Child("analyze p -r -o m.csv", in: folder, wrapper: Child.unprivileged).finish()
            #expect(done.status == (mode == 0 ? 1 : 0))
            let records = try SavedRecords(bytes: folder.bytes("m.csv")).records
            #expect(records.filter { $0.path == "p/x/b.png" }.map(\.title) == ["Typed"])
        }
    }

    @Test func anEmptyTitleFromARowHidesAManifestsDescription() throws {
        let folder = try Folder([
            "a.png": Picture.flat(9, 0, 0).png(), "words.csv": ascii("path,title\na.png,\n"),
            "m.json": ascii(##"[{"path": "a.png", "hex": "#090000", "description": "Secret"}]"##),
        ])
        #expect(try Run("preview @m.json --captions title -o -", in: folder).output.contains("Secret"))
        #expect(
            try !Run("preview @m.json --captions-from @words.csv -o -", in: folder).output.contains("Secret"))
    }
}
