import Foundation
import GalleryColor
import GalleryImaging
import Testing

struct RenditionTests {
    func rendition(_ bytes: [UInt8], longestSide: Int) throws -> Thumbnail {
        let folder = try Folder(["a": bytes])
        return try withExtendedLifetime(folder) {
            try GalleryAnalyzer().rendition(of: ImagePath(folder["a"]), longestSide: longestSide)
        }
    }

    @Test(arguments: 1...8) func isUprightWithNoMetadata(orientation: Int) throws {
        let original = JPEGFixture(segments: [
            (0xe1, ascii("Exif\0\0") + TIFFFixture.exif(orientation: orientation))
        ]).encode(.quarters(160, 96))
        let thumbnail = try rendition(original, longestSide: 50)
        #expect((thumbnail.width, thumbnail.height) == (orientation >= 5 ? (30, 50) : (50, 30)))
        #expect(thumbnail.format.mediaType == "image/jpeg")
        #expect(!thumbnail.data.contains(ascii("Exif")))
        for region in ["0,0,0.2,0.2", "0.8,0,0.2,0.2"] {
            let options = MeasureOptions(region: ImageRegion(region)!)
            expectColor(
                try analyze(thumbnail.data, options).color,
                near: try analyze(original, options).color!.levels,
                within: 2)
        }
    }

    @Test func finePatternsTurnEvenAndColorIsConverted() throws {
        var stripes = Picture(210, 21) { x, _ in x % 2 == 0 ? [0, 0, 0, 255] : [200, 200, 200, 255] }
            .pngFixture
        stripes.isInterlaced = true
        let shrunk = JPEGFixture.decode(try rendition(stripes.bytes, longestSide: 64).data)
        #expect((4..<60).allSatisfy { abs(Int(shrunk[$0, 3].x) - 100) <= 2 })
        let converted = try rendition(
            Picture.flat(200, 120, 60).png(("cICP", [12, 13, 0, 1])), longestSide: 99)
        expectColor(
            SRGBColor(levels: JPEGFixture.decode(converted.data).mean()),
            near: ProfileFixture.srgb(fromP3: [200, 120, 60]), within: 1.5)
    }

    @Test func keepsToTheAnalyzersLimits() throws {
        let folder = try Folder(["a.png": Picture.flat(1, 2, 3, size: 10).png()])
        var onlyJPEG = GalleryAnalyzer()
        onlyJPEG.acceptedFormats = ["jpeg"]
        for (analyzer, code) in [
            (onlyJPEG, ImageError.Code.unsupported), (GalleryAnalyzer(maxPixels: 99), .tooLarge),
        ] {
            #expect {
                try analyzer.rendition(of: ImagePath(folder["a.png"]))
            } throws: { ($0 as? ImageError)?.code == code }
        }
    }

    @Test func hiddenColorsDoNotBleed() throws {
        let thumbnail = try rendition(
            Picture(60, 6) { x, _ in x < 30 ? [255, 0, 0, 255] : [0, 255, 0, 0] }.png(), longestSide: 17)
        let record = try analyze(thumbnail.data)
        #expect(thumbnail.format.mediaType == "image/png")
        #expect(record.color?.hex == "#ff0000")
        #expect(abs(record.coverage! - 0.5) < 0.01)
    }
}
