import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Extra fields, regions and palettes of files, on the fast paths and off them.
struct OneDecodeTests {
    let everything = MeasureOptions(include: Extra.all)

    @Test func theSketchIsUprightHoweverThePixelsCome() throws {
        let picture = Picture.noise(130, 70, seed: 1, isOpaque: false)
        var interlaced = picture.pngFixture
        interlaced.isInterlaced = true
        #expect(try analyze(interlaced.bytes, everything).extras == picture.measureAll().extras)
        let turned = Picture(70, 130) { x, y in picture[y, 69 - x] }
        let stored = picture.png(("eXIf", TIFFFixture.exif(orientation: 6)))
        #expect(try analyze(stored, everything).extras == turned.measureAll().extras)
    }

    @Test func aCutFilesMissingRowsTakeTheMean() throws {
        let bytes = Picture.photo(90, 90).png()
        let record = try analyze(Array(bytes.prefix(bytes.count / 2)), everything)
        expectColor(record.ambient?.colors[6], near: record.color!.levels, within: 0.51)
    }

    @Test(arguments: [false, true]) func aValueNeverDependsOnWhatElseWasAskedFor(isProgressive: Bool) throws {
        let bytes = Pattern.grain(1024, 592).jpeg(JPEGFixture(isProgressive: isProgressive))
        func record(_ options: MeasureOptions) throws -> ImageRecord {
            try GalleryAnalyzer(options: options).analyze(bytes: bytes)
        }
        let all = try record(everything)
        #expect(try record(MeasureOptions()).color == all.color)
        #expect(all.extras.values.count == 5)
        for extra in Extra.all {
            #expect(
                try record(MeasureOptions(include: [extra])).extras.values
                    == all.extras.values.filter { $0.key == extra })
        }
        for options in [
            MeasureOptions(paletteSize: 5, include: Extra.all),
            .init(method: .dominant, paletteSize: 9, include: Extra.all),
        ] {
            #expect(try record(options).extras == all.extras)
        }
    }

    @Test(arguments: [false, true]) func regionsAreSurveyedWithinThePromise(isProgressive: Bool) throws {
        let bytes = Pattern.grain(1030, 600).jpeg(JPEGFixture(isProgressive: isProgressive))
        for region in [.edges, .left, .bottom, ImageRegion("0.31,0.2,0.004,0.5")!] {
            let options = MeasureOptions(region: region)
            expectColor(
                try surveyedMean(of: bytes, options), near: try analyze(bytes, options).color!.levels,
                within: 1, "\(region)")
        }
    }

    @Test(arguments: [false, true]) func redTextOnWhiteGivesRedAndWhite(isProgressive: Bool) throws {
        let text = Pattern(width: 1024, height: 592, colors: [[255, 255, 255], [220, 0, 0]]) {
            $0 % 9 < 3 && $1 % 16 < 10 ? 1 : 0
        }
        let bytes = text.jpeg(JPEGFixture(quality: 95, sampling: (1, 1), isProgressive: isProgressive))
        let record = try GalleryAnalyzer(options: MeasureOptions(paletteSize: 2)).analyze(
            bytes: bytes)
        expectColor(record.palette.first?.color, near: [255, 255, 255], within: 6)
        expectColor(record.palette.last?.color, near: [220, 0, 0], within: 6)
    }

    @Test(.needs(.sqlite)) func aCacheKeepsEveryFieldThatWasAskedFor() throws {
        let folder = try Folder(["a.png": Picture.photo(20, 20).png()])
        func run(_ options: String) throws -> Run {
            try Run("analyze @a.png -f jsonl \(options)", in: folder)
        }
        let lists = ["", "--include accent", "--include thumbhash", "--include thumbhash,accent"]
        for list in lists[1...2] { _ = try run("--cache @c.db \(list)") }
        for list in lists {
            let warm = try run("--cache @c.db --explain \(list)")
            #expect(warm.errors == "gallerybg: @a.png: cache\n")
            #expect(try warm.output == run(list).output)
        }
    }

    @Test func everyFormatShowsTheExtras() throws {
        let folder = try Folder(["a.png": Picture.flat(255, 0, 0).png()])
        func output(_ format: String) throws -> Run {
            try Run("analyze @a.png --include all -f \(format)", in: folder)
        }
        let csv = try output("csv").lines
        #expect(csv[0].hasSuffix(",error,message,thumbhash,blurhash,placeholder,ambient,accent"))
        #expect(csv[1].hasSuffix(" #ff0000,#ff0000"))
        #expect(
            try ["--ambient9-", "--accent-", ": url(\"data:", "--thumbhash-"].allSatisfy(
                output("css").output.contains))
        #expect(try output("table").lines.last == " accent       #ff0000")
        #expect(try output("jsonl").records()[0].extras == Picture.flat(255, 0, 0).measureAll().extras)
        #expect(try Run("analyze @a.png --include thumb", in: folder).status == 2)
    }

    @Test func warningsHaveCodes() throws {
        #expect(try analyze(Picture.photo(64, 64).jpeg.dropLast(300)).warnings.map(\.code) == [.cutShort])
        #expect(
            try analyze(Picture.flat(9, 9, 9).png(("cICP", [9, 16, 0, 1]))).warnings.map(\.code?.rawValue)
                == [
                    "hdr"
                ])
    }

    @Test func oneImageCanBeAwaited() async throws {
        #expect(
            try await GalleryAnalyzer().analyze(encoded: Picture.flat(1, 2, 3).png()).color?.hex == "#010203")
        await #expect(throws: ImageError.self) {
            try await GalleryAnalyzer().analyze(contentsOf: "/no/such.png")
        }
    }
}
