import Foundation
import GalleryColor
import GalleryImaging
import Testing

struct RenditionTests {
    func rendition(_ bytes: [UInt8], longestSide: Int) throws -> Rendition {
        let folder = try Folder(["a": bytes])
        return try withExtendedLifetime(folder) {
            try GalleryAnalyzer().rendition(of: ImagePath(folder["a"]), longestSide: longestSide)
        }
    }

    @Test(arguments: 1...8) func isUprightWithNoMetadata(orientation: Int) throws {
        let original = JPEGFixture(segments: [
            (0xe1, ascii("Exif\0\0") + TIFFFixture.exif(orientation: orientation))
        ]).encode(.quarters(160, 96))
        let copy = try rendition(original, longestSide: 50)
        #expect(
            (copy.width, copy.height) == (orientation >= 5 ? (30, 50) : (50, 30))
                && copy.mediaType == "image/jpeg")
        #expect(!copy.bytes.contains(ascii("Exif")))
        for region in ["0,0,0.2,0.2", "0.8,0,0.2,0.2"] {
            let options = MeasureOptions(region: ImageRegion(region)!)
            expectColor(
                try analyze(copy.bytes, options).color, near: try analyze(original, options).color!.levels,
                within: 2)
        }
    }

    @Test func finePatternsTurnEvenAndColorIsConverted() throws {
        var stripes = Picture(210, 21) { x, _ in x % 2 == 0 ? [0, 0, 0, 255] : [200, 200, 200, 255] }
            .pngFixture
        stripes.isInterlaced = true
        let shrunk = JPEGFixture.decode(try rendition(stripes.bytes, longestSide: 64).bytes)
        #expect((4..<60).allSatisfy { abs(Int(shrunk[$0, 3].x) - 100) <= 2 })
        let converted = try rendition(
            Picture.flat(200, 120, 60).png(("cICP", [12, 13, 0, 1])), longestSide: 99)
        expectColor(
            SRGBColor(levels: JPEGFixture.decode(converted.bytes).mean()),
            near: ProfileFixture.srgb(fromP3: [200, 120, 60]), within: 1.5)
    }

    @Test func hiddenColorsDoNotBleed() throws {
        let copy = try rendition(
            Picture(60, 6) { x, _ in x < 30 ? [255, 0, 0, 255] : [0, 255, 0, 0] }.png(), longestSide: 17)
        let record = try analyze(copy.bytes)
        #expect(
            copy.mediaType == "image/png" && record.color?.hex == "#ff0000"
                && abs(record.coverage! - 0.5) < 0.01)
    }
}
