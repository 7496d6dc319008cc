import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

struct OrientationTests {
    let stored = Picture.quarters(64, 32)

    /// Which stored quarter shows at the top left and at the top right, by Exif's description of each value.
    let corners = [1: (0, 1), 2: (1, 0), 3: (3, 2), 4: (2, 3), 5: (0, 2), 6: (2, 0), 7: (3, 1), 8: (1, 3)]

    func expectUpright(_ bytes: [UInt8], _ orientation: Int, within tolerance: Double = 0.01) throws {
        for (quarter, region) in [
            (corners[orientation]!.0, "0,0,0.25,0.25"), (corners[orientation]!.1, "0.75,0,0.25,0.25"),
        ] {
            let record = try analyze(bytes, MeasureOptions(region: ImageRegion(region)!))
            let pixel = stored[quarter % 2 * 63, quarter / 2 * 31]
            expectColor(
                record.color, near: Levels(Double(pixel.x), Double(pixel.y), Double(pixel.z)),
                within: tolerance, record.format!)
            #expect((record.width, record.height) == (orientation >= 5 ? (32, 64) : (64, 32)))
        }
    }

    @Test(arguments: 1...8) func jpegAndPNG(orientation: Int) throws {
        let exif = TIFFFixture.exif(orientation: orientation, isBigEndian: orientation % 2 == 0)
        try expectUpright(
            JPEGFixture(quality: 100, segments: [(0xe1, ascii("Exif\0\0") + exif)]).encode(stored),
            orientation, within: 1)
        var interlaced = stored.pngFixture
        (interlaced.isInterlaced, interlaced.chunks) = (true, [("eXIf", exif)])
        try expectUpright(interlaced.bytes, orientation)
        try expectUpright(
            stored.png().dropLast(12) + PNGFixture.chunk("eXIf", exif) + PNGFixture.chunk("IEND", []),
            orientation)
    }

    @Test(.needs(.webP, .tiff, .avif, tools: "cwebp", "avifenc"), arguments: 1...8) func otherFormats(
        orientation: Int
    ) throws {
        let exif = WebPFixture.chunk("EXIF", TIFFFixture.exif(orientation: orientation))
        try expectUpright(WebPFixture.file(64, 32, WebPFixture.pixels(stored), exif), orientation)
        try expectUpright(stored.tiff(tags: [274: [orientation]]), orientation)
        let boxes = [
            "", "--imir 1", "--irot 2", "--imir 0", "--irot 1 --imir 0", "--irot 3", "--irot 3 --imir 0",
            "--irot 1",
        ]
        try expectUpright(stored.avif("--lossless " + boxes[orientation - 1]), orientation)
    }

    /// As in a phone's photo, both Exif and a rotation box (`irot`) give the orientation.
    /// If the encoder only copies the Exif, the optional `pixi` property is rewritten as that box.
    @Test(.needs(.heif, tools: "heif-enc"), arguments: [3, 6, 8]) func heicIsTurnedOnce(orientation: Int)
        throws
    {
        let large = Picture.quarters(256, 128)
        let jpeg = JPEGFixture(
            quality: 100, segments: [(0xe1, ascii("Exif\0\0") + TIFFFixture.exif(orientation: orientation))]
        ).encode(large)
        var bytes = try Tool.convert(
            ["in.jpg": jpeg], "heif-enc -q 95 -p preset=ultrafast in.jpg -o out.heic")
        if !bytes.contains(ascii("irot")) {
            let box = try #require(bytes.firstRange(of: ascii("pixi"))).lowerBound
            bytes.replaceSubrange(box..<box + 5, with: ascii("irot") + [[3: 2, 6: 3, 8: 1][orientation]!])
        }
        let corner = MeasureOptions(region: ImageRegion("0,0,0.25,0.25")!)
        expectColor(
            try analyze(bytes, corner).color, near: try analyze(jpeg, corner).color!.levels, within: 2)
        #expect(try GalleryAnalyzer().analyze(bytes: bytes) == analyze(bytes))
    }

    @Test(.needs(.gif)) func interlacedGIFRowsLandInPlace() throws {
        let frame = GIFFixture.frame([0, 4, 2, 6, 1, 3, 5, 7], width: 1, isInterlaced: true)
        let bytes = GIFFixture.file(1, 8, palette: (0..<8).flatMap { [$0, 0, 0] }, frame)
        for row in 0..<8 {
            let region = ImageRegion(x: 0, y: Double(row) / 8, width: 1, height: 0.125)!
            expectColor(try analyze(bytes, MeasureOptions(region: region)).color, near: [Double(row), 0, 0])
        }
    }
}
