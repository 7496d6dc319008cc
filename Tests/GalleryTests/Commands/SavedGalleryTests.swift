import Foundation
import GalleryColor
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
            return try ManifestReader.records(in: output).records.map { record in
                var record = record
                // CSV has no column for their codes.
                record.warnings = record.warnings.map { ImageWarning(nil, $0.message) }
                return record.fields
            }
        }
        #expect(try records("csv") == records("json") && records("csv").count == 4)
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
        #expect(run.status == 1 && run.errors.hasPrefix("gallerybg: @g.csv: \(message)"))
    }

    @Test(arguments: ["json", "jsonl", "csv"]) func aManifestReadsTheSameInPiecesOfAnySize(format: String)
        throws
    {
        let folder = try Folder(["é \"a\".png": Picture.photo(20, 10).png(), "b.jpg": ascii("no picture")])
        let once = try Run("analyze @ --include all --palette 2 -f \(format)", in: folder).outputBytes
        let text =
            format == "csv"
            ? once + repeatElement(once.drop { $0 != 10 }, count: 150).joined()
            : Array(repeatElement(once, count: 150).joined())
        let whole = try ManifestReader.records(in: text).records
        var random = SeededRandom(1)
        func pieces(of text: [UInt8]) -> TextWindow {
            var rest = text[...]
            return TextWindow {
                let piece = rest.prefix(random.int(1...40))
                rest = rest.dropFirst(piece.count)
                return piece.isEmpty ? nil : Array(piece)
            }
        }
        #expect(whole.count >= 300 && text.count > 1 << 17)
        #expect(try ManifestReader.records(in: pieces(of: text)).records == whole)
        let colors = try ManifestReader.records(
            in: pieces(of: text), wanted: SavedRecords.colorFields(and: [])
        ).records
        #expect(colors.map(\.color) == whole.map(\.color) && colors.allSatisfy { $0.placeholder == nil })

        // The lines that have been forgotten still count.
        let line = text.count { $0 == 10 } + 1
        for ending in [[0xe9], ascii("\"")] {
            let failure = Result { try ManifestReader.records(in: pieces(of: text + ending)) }
            guard case .failure(let error as ManifestReader.Failure) = failure else {
                Issue.record("it was read")
                continue
            }
            #expect(error.line == line)
        }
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

    @Test(.needs(tools: "script")) func waitingForATerminalIsAnnounced() throws {
        let command = "script -qc '\(Child.executable) analyze --files-from -' $1 < /dev/null"
        let shown = String(decoding: try Tool.convert(["run": ascii(command)], "sh run out"), as: UTF8.self)
        #expect(shown.contains("waiting for lines for --files-from on standard input"))
        #expect(try !Run("analyze --files-from -").errors.contains("waiting"))
    }
}
