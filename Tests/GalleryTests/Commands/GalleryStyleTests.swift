import Foundation
import GalleryColor
import Testing

struct GalleryStyleTests {
    @Test func restsOnStops() throws {
        let run = try Run("at --colors #000,#f00,#00f --stops 0,100,400 --offset 100 --offset 250")
        #expect(run.lines == ["#ff0000", "#800080"])
        let near = try Run("at --colors #000,#f00,#00f --width 390 --offset 779.9999 -f json")
        #expect(near.output.contains(#""current": 2"#))
    }

    @Test(arguments: ["0,9,5", "0,nan,9", "0,5", "0,,5", "0,5,9 --width 3"])
    func refusesBadStops(stops: String) throws {
        let run = try Run("at --colors #000,#f00,#00f --offset 1 --stops " + stops)
        #expect(run.status == 2)
        #expect(run.output.isEmpty)
        #expect(run.errors.contains("--stops"))
    }

    @Test func aManifestNeedsTheFieldOfItsStyle() throws {
        let folder = try Folder(["1.png": Picture.flat(255, 0, 0).png()])
        _ = try Run("analyze @ --include accent -o @g.json", in: folder)
        #expect(try Run("at @g.json --style accent --offset 0 --width 1", in: folder).output == "#ff0000\n")
        let run = try Run("strip @g.json --style ambient", in: folder)
        #expect(run.status == 1)
        #expect(run.errors.contains("g.json"))
        #expect(run.errors.contains("--include ambient"))
    }

    @Test func ambientBlendsEachCell() throws {
        func record(_ cells: [String]) -> String { ##"{"hex": "#000", "ambient": \##(cells)}"## + "\n" }
        let black = Array(repeating: "#000000", count: 8)
        let text = record(["#fe0000"] + black) + record(black + ["#0000fe"])
        let folder = try Folder(["g.jsonl": Array(text.utf8)])
        let run = try Run("at @g.jsonl --style ambient --offset 1 --width 2 -f json", in: folder)
        #expect(run.output.contains(#""ambient": \#(["#7f0000"] + black.dropLast() + ["#00007f"])"#))
    }

    @Test func theFieldMixesOnlyNeighboringCells() throws {
        let grid = try #require(AmbientGrid(colors: [.white] + Array(repeating: .black, count: 8)))
        // The first pixel's center lies halfway between cells both ways, so it is a quarter white.
        let picture = grid.picture(width: 2, height: 2)
        #expect(picture.color(x: 0, y: 0).hex == "#404040")
        #expect(picture.color(x: 1, y: 0) == .black)
    }

    @Test func aRecordWithOnlyAHashHasItsColor() throws {
        // A BlurHash has its color in base 83, in the four digits after the first two: TI:j is 0xff0000.
        let folder = try Folder(["g.jsonl": Array(#"{"blurhash": "00TI:j"}"#.utf8)])
        #expect(try Run("at @g.jsonl --offset 0 --width 1", in: folder).output == "#ff0000\n")
    }

    @Test(arguments: ["at --offset 0 --width 1", "strip", "preview -o -"])
    func everyCommandTakesATone(command: String) throws {
        // White goes to an Oklab lightness of 0.42, which is 0.42³ in linear light and level 77 in sRGB.
        #expect(try Run(command + " --colors #fff --tone dark").output.contains("#4d4d4d"))
    }
}
