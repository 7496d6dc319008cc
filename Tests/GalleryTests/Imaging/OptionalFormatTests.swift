import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

struct OptionalFormatTests {
    let translucent = Picture.noise(40, 24, seed: 1, isOpaque: false)
    let logo = Picture(64, 64) { x, _ in [200, 120, 60, x < 16 ? 255 : 0] }

    @Test(.needs(.webP, tools: "cwebp")) func webP() throws {
        expectColor(try analyze(translucent.webP("-lossless")).color, near: translucent.mean())
        let lossy = try analyze(logo.webP("-q 95 -exact"))
        expectColor(lossy.color, near: [200, 120, 60], within: 2)
        #expect(lossy.coverage == 0.25)
        #expect(lossy.format == "webp")
        let frames = [
            try WebPFixture.frame(.flat(255, 0, 0), x: 16, y: 2),
            try WebPFixture.frame(.flat(0, 0, 255, size: 32), x: 0, y: 0),
        ]
        let animation = try analyze(WebPFixture.file(32, 32, frames[0], frames[1]))
        #expect(animation.color?.hex == "#ff0000")
        #expect(animation.coverage == 0.25)
        #expect(animation.width == 32)
        expectRefusal(try logo.webP("-q 95").dropLast(20), .truncated, saying: "WebP")
    }

    @Test(.needs(.gif)) func gif() throws {
        let first = GIFFixture.frame([0, 0, 1, 2], x: 1, y: 1, width: 2, transparent: 2)
        let bytes = GIFFixture.file(
            4, 3, palette: [255, 0, 0, 0, 0, 255, 0, 255, 0], first, GIFFixture.frame([2], width: 1))
        let record = try analyze(bytes)
        expectColor(record.color, near: [170, 0, 85])
        #expect(record.coverage == 0.25)
        #expect(record.format == "gif")
    }

    @Test(.needs(.gif)) func cutGIFKeepsTheRowsThatAreThere() throws {
        let indices = (0..<1600).map { $0 < 1400 ? 0 : 1 }
        let bytes = GIFFixture.file(
            40, 40, palette: [9, 200, 30, 255, 0, 0], GIFFixture.frame(indices, width: 40))
        let record = try analyze(bytes.dropLast(900))
        #expect(record.status == .partial)
        #expect(record.color?.hex == "#09c81e")
        expectRefusal(Array(bytes.prefix(800)), .truncated, saying: "GIF")
    }

    @Test(
        .needs(.tiff, tools: "tiffcp"),
        arguments: [
            "-c none", "-c lzw:2 -r 5", "-c zip -t -w 16 -l 16", "-p separate -r 7", "-8 -B -c packbits",
        ])
    func tiffLayouts(options: String) throws {
        let record = try analyze(
            Tool.convert(["in.tif": translucent.tiff()], "tiffcp \(options) in.tif out.tif"))
        expectColor(record.color, near: translucent.mean())
        #expect(record.format == "tiff")
    }

    @Test(.needs(.tiff)) func tiffSampleKinds() throws {
        func file(_ data: [UInt8], _ tags: [Int: [Int]]) -> [UInt8] {
            TIFFFixture.file(2, 1, data: data, tags: tags)
        }
        let cases: [([UInt8], Levels)] = [
            (file([0b1100_0000], [258: [1], 262: [0]]), [0, 0, 0]),
            (file([0x5f], [258: [4], 262: [1]]), [170, 170, 170]),
            (file([0xff, 0xff, 0x33, 0x33], [258: [16], 262: [1]]), [153, 153, 153]),
            (
                file([0b0100_0000], [258: [1], 262: [3], 320: [65_535, 0, 0, 0, 0, 13_107]]),
                [127.5, 0, 25.5]
            ),
            (
                file([0, 255, 0, 51, 0, 255, 0, 51], [258: [8, 8, 8, 8], 262: [5], 277: [4]]), [204, 0, 204]
            ),
            (
                file([51, 17, 0, 51, 0, 0, 0, 0], [258: [8, 8, 8, 8], 262: [2], 277: [4], 338: [1]]),
                [255, 85, 0]
            ),
            (
                file([90, 128, 128, 90, 128, 128], [258: [8, 8, 8], 262: [6], 277: [3], 530: [1, 1]]),
                [90, 90, 90]
            ),
        ]
        for (index, (bytes, expected)) in cases.enumerated() {
            expectColor(try analyze(bytes).color, near: expected, "\(index)")
        }
        expectRefusal(file([0, 0], [258: [8], 262: [1], 339: [2]]), .unsupported, saying: "signed")
        expectRefusal(Array(translucent.tiff().prefix(900)), .truncated, saying: "TIFF")
    }

    @Test(.needs(.avif, tools: "avifenc"), arguments: ["-d 8", "-d 10", "-d 12 -y 420"]) func avif(
        options: String
    ) throws {
        let bytes = try logo.avif(options)
        let record = try analyze(bytes)
        expectColor(record.color, near: [200, 120, 60], within: 2)
        #expect(record.coverage == 0.25)
        #expect(record.format == "avif")
        expectRefusal(bytes.dropLast(10), .truncated, saying: "AVIF")
    }

    @Test(.needs(.heif, tools: "heif-enc")) func heic() throws {
        let bytes = try logo.heic()
        let record = try analyze(bytes)
        expectColor(record.color, near: [200, 120, 60], within: 2)
        #expect(abs(record.coverage! - 0.25) < 0.005)
        #expect(record.format == "heic")
        expectRefusal(try Picture.photo(64, 64).heic().dropLast(10), .truncated, saying: "HEIC")
    }

    @Test func refusesOtherFormatsByName() {
        let files: [(String, [UInt8])] = [
            ("Photoshop", ascii("8BPS")),
            ("SVG", ascii("<?xml version=\"1.0\"?>\n<svg/>")),
            ("camera raw", Picture.flat(1, 2, 3).tiff(tags: [50_706: [1]])),
            ("camera raw", Picture.flat(1, 2, 3).tiff(tags: [254: [1], 271: [78], 330: [8]])),
        ]
        for (name, bytes) in files { expectRefusal(bytes, .unsupported, saying: name) }
        expectRefusal([], .notAnImage, saying: "empty")
        expectRefusal(ascii("<!DOCTYPE html><svg/>"), .notAnImage, saying: "web page")
    }
}
