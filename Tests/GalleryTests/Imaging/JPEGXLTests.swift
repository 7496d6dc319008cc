import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

@Suite(.needs(.jpegXL, tools: "cjxl")) struct JPEGXLTests {
    func encoded(_ png: [UInt8], _ options: String = "-d 0") throws -> [UInt8] {
        try Tool.convert(["in.png": png], "cjxl \(options) -e 2 in.png out.jxl")
    }

    @Test func alphaWeighs() throws {
        let picture = Picture.noise(40, 24, seed: 1, isOpaque: false)
        let bytes = try encoded(picture.png())
        let record = try analyze(bytes)
        expectColor(record.color, near: picture.mean())
        #expect(record.format == "jxl")
        expectRefusal(bytes.dropLast(900), .truncated, saying: "JPEG XL")
        expectRefusal(bytes, .tooLarge, saying: "limit", analyzer: GalleryAnalyzer(maxPixels: 959))
    }

    @Test(arguments: ["-d 0", "-d 0.5"]) func profilesApply(options: String) throws {
        let png = Picture.flat(200, 120, 60, size: 64).png(ProfileFixture.pngChunk(ProfileFixture.displayP3))
        expectColor(
            try analyze(encoded(png, options)).color, near: ProfileFixture.srgb(fromP3: [200, 120, 60]),
            within: 1.5)
    }

    @Test func orientationApplies() throws {
        let exif = (Int32(0xe1), ascii("Exif\0\0") + TIFFFixture.exif(orientation: 6))
        let jpeg = JPEGFixture(segments: [exif]).encode(.quarters(64, 32))
        let record = try analyze(
            Tool.convert(["in.jpg": jpeg], "cjxl in.jpg out.jxl"),
            MeasureOptions(region: ImageRegion("0,0,0.2,0.2")!))
        #expect(record.width == 32)
        expectColor(record.color, near: [30, 30, 220], within: 3)
    }

    @Test func damageNeverTraps() throws {
        try MutationTests().mutate(encoded(Picture.photo(64, 64).png(), "-d 1"), seed: 19)
    }
}
