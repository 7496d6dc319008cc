import Foundation
import GalleryColor
import GalleryManifests
import GalleryRecords
import Testing

struct SavedGalleryTests {
    @Test func csvGivesBackTheRecordsThatJSONDoes() throws {
        let cut = Picture.photo(64, 64).jpeg
        let folder = try Folder([
            "=a,\"b\"\n.png": Picture.quarters(8, 8).png(), "bad.jpg": ascii("words"),
            "cut.jpg": cut.dropLast(cut.count / 4),
            "empty.png": Picture.flat(0, 0, 0, alpha: 0).png(),
        ])
        func records(_ format: String) throws -> [FieldValue] {
            let output = try Run("analyze @ --include all --palette 2 --tone dark -f \(format)", in: folder)
                .outputBytes
            return try SavedRecords(bytes: output).records.map { record in
                var record = record
                // CSV has no column for the warnings' codes.
                record.warnings = record.warnings.map { ImageWarning(nil, $0.message) }
                return record.fields
            }
        }
        #expect(try records("csv") == records("json"))
        #expect(try records("csv").count == 4)
    }

    @Test(arguments: [
        "hex\n#000\n#f00\n",
        "\u{feff}Path;HEX;red;green;blue\r\na;000;0;0;0\r\n;;;;\r\n'=b;#F00;255,0;0;0\r\n",
        "sep=\t\nhex\tnotes\n\"#000\"\t\"a\nb\"\n#f00\t", ##"[{"hex": "#000"}, {"hex": "#f00"}]"##,
    ])
    func editedFilesWorkAsGalleries(text: String) throws {
        #expect(
            try Run("at @g.csv --offset 1 --width 5", in: Folder(["g.csv": ascii(text)])).output
                == "#330000\n")
    }

    @Test(arguments: [
        (
            "hex,status\n#000,ok\n#f00,fine\n",
            "line 3: 'status': 'fine' is not one of ok, empty, partial and error"
        ),
        ("path,hex,text\n\"a\nb\",#000,\nc,#f00", "line 4: the row has 2 cells, but the header has 3"),
        ("hex,width\n#000,wide\n", "line 2: 'width' has the wrong type"),
        ("hex\n\"#000\n", "line 2: a quote is never closed"),
        ("name,age\n", "line 1: not a gallerybg manifest"),
    ])
    func aBadFileGetsItsLineAndCause(text: String, message: String) throws {
        let run = try Run("strip @g.csv", in: Folder(["g.csv": ascii(text)]))
        #expect(run.status == 1)
        #expect(run.errors.hasPrefix("gallerybg: @g.csv: \(message)"))
    }

    @Test(arguments: ["json", "jsonl", "csv"]) func aManifestReadsTheSameHoweverItWasSaved(format: String)
        throws
    {
        let folder = try Folder(["é \"a\".png": Picture.photo(20, 10).png(), "b.jpg": ascii("no picture")])
        let text = try Run("analyze @ --include all --palette 2 -f \(format)", in: folder).output
        let clean = try SavedRecords(text: text).records
        #expect(clean.map(\.path) == ["@b.jpg", "@é \"a\".png"])

        let windows = "\u{feff}\r\n" + text.replacingOccurrences(of: "\n", with: "\r\n\r\n")
        let utf16 = [
            windows.utf16.flatMap { littleEndian(Int($0), 2) },
            windows.utf16.flatMap { [UInt8(truncatingIfNeeded: $0 >> 8), UInt8(truncatingIfNeeded: $0)] },
        ]
        for bytes in [ascii(windows)] + utf16 {
            #expect(try SavedRecords(file: ImagePath(folder.write("saved", bytes))).records == clean)
        }
        let colors = try SavedRecords(text: text, wanted: SavedRecords.colorFields(and: [])).records
        #expect(colors.map(\.color) == clean.map(\.color))
        #expect(colors.allSatisfy { $0.placeholder == nil })

        try folder.write("old.\(format)", ascii(text) + [0xe9])
        #expect(
            try Run("strip @old.\(format)", in: folder).errors.hasPrefix(
                "gallerybg: @old.\(format): the file is not UTF-8"))
    }

    @Test(arguments: [
        "{\n  \"hex\": \"#000\"\n}\n{\n  \"hex\": \"#f00\",\n  \"rgb\": [\n255, 0, 0\n]\n}",
        "[\n{\"hex\": \"#000\"},\n{\"hex\": \"#f00\"},\n]", "[{\"hex\": \"#000\"}]\n\n[{\"hex\": \"#f00\"}]",
        "{\"hex\": \"#000\"}\r{\"hex\": \"#f00\"}\r",
    ])
    func jsonMayHoldSeveralValuesOverAnyLines(text: String) throws {
        #expect(try SavedRecords(text: text).records.map(\.color?.hex) == ["#000000", "#ff0000"])
    }

    @Test(arguments: [
        (##"[{"hex": "#000"}, {"hex": "#000", "width": "wide"}]"##, "'[1].width' has the wrong type"),
        (##"{"version": 1, "images": [7]}"##, "'images[0]' has the wrong type"),
        ("{\"hex\": \"#000\"}\n\n{\"hex\": \"red\"}", "line 3: 'hex': 'red' is not a hex color"),
        ("{\"hex\": \"#000\"}\n{\"hex\": ", "line 2: the file is not valid JSON"),
        ("[\n{\"hex\": \"#000\"}\n{\"hex\": \"#000\"}\n]", "the file is not valid JSON"),
    ])
    func badJSONGetsItsRecordAndField(text: String, message: String) {
        #expect { try SavedRecords(text: text) } throws: { "\($0)" == message }
    }

    @Test func anAppReadsARecordAsTheCommandDoes() throws {
        let text = ##"{"hex": "#123", "Caption": "Pier", "alt text": 1987, "mine": [true]}"##
        let record = try JSONDecoder().decode(ImageRecord.self, from: Data(text.utf8))
        #expect([record.title, record.alt] == ["Pier", "1987"])
        #expect(try SavedRecords(text: text).records == [record])
    }

    @Test(.needsLinux, .needs(tools: "bash")) func aPipeOrAnOddNameServesAsATextFile() throws {
        let script = """
            printf 'b{}' > $'caf\\xe9'; printf '<i></i>' > '~'
            \(Child.executable) preview --colors 000 -o - --css $'caf\\xe9' --head <(echo '<u></u>') > $1
            \(Child.executable) preview --colors 000 -o - --head '~' >> $1
            """
        let page = String(decoding: try Tool.convert(["run": ascii(script)], "bash run out"), as: UTF8.self)
        for text in ["b{}", "<u></u>", "<i></i>"] { #expect(page.contains(text)) }
    }

    @Test func aBackgroundNeedsNoFieldButTheColor() throws {
        let folder = try Folder(["g.csv": ascii("hex,width\n#123,wide\n")])
        #expect(try Run("at @g.csv --offset 0 --width 1", in: folder).output == "#112233\n")
    }

    @Test(arguments: [
        ("analyze https://example.invalid/a.jpg", "a.jpg: URLs are not fetched"),
        ("strip https://example.invalid/g.json", "g.json: URLs are not fetched"),
        ("strip --colors 000 -o @out/a.svg", "cannot write @out/a.svg: the folder @out/ does not exist"),
    ])
    func messagesNameTheLikelyMistake(line: String, message: String) throws {
        #expect(try Run(line, in: Folder()).errors.contains(message))
    }

    @Test(.needsLinux, .needs(tools: "script")) func waitingForATerminalIsAnnounced() throws {
        let command = "script -qc '\(Child.executable) analyze --files-from -' $1 < /dev/null"
        let shown = String(decoding: try Tool.convert(["run": ascii(command)], "sh run out"), as: UTF8.self)
        #expect(shown.contains("waiting for lines for --files-from on standard input"))
        #expect(try !Run("analyze --files-from -").errors.contains("waiting"))
    }
}
