import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct ThumbnailTests {
    @Test(arguments: [false, true]) func neitherTheRecordNorTheThumbnailsDependOnTheOther(isProgressive: Bool)
        throws
    {
        let bytes = JPEGFixture(isProgressive: isProgressive).encode(.photo(1600, 1200))
        let options = ThumbnailOptions(sizes: [600, 100])
        let plain = options.analysis(of: bytes)
        #expect(plain.route.served == [.survey])
        #expect(try plain.record.color == GalleryAnalyzer().analyze(bytes: bytes).color)
        #expect(
            options.analysis(of: bytes, MeasureOptions(method: .linear)).record.thumbnails
                == plain.record.thumbnails)
    }

    @Test(
        .needs(.webP, .avif, tools: "avifenc"),
        arguments: [Thumbnail.Format.jpeg, .png, .webP, .avif])
    func everyFormatKeepsTransparencyAndWideColors(format: Thumbnail.Format) throws {
        let logo = Picture(64, 64) { x, _ in x < 32 ? [200, 120, 60, 255] : [0, 0, 0, 0] }
        let cutout = try ThumbnailOptions(sizes: [32], format: format).thumbnails(of: logo.png())[0]
        #expect(cutout.format == (format == .jpeg ? .png : format))
        expectColor(try analyze(cutout.data).color, near: [200, 120, 60], within: 3)
        #expect(abs(try #require(analyze(cutout.data).coverage) - 0.5) < 0.01)

        // Converted once by its Display P3 tag, this color is within sRGB.
        // Dropping the tag or converting twice gives a different color.
        let wide = Picture.flat(200, 120, 60, size: 64).png(("cICP", [12, 13, 0, 1]))
        for gamut in ThumbnailOptions.Gamut.allCases {
            let thumbnail = try ThumbnailOptions(sizes: [32], format: format, gamut: gamut).thumbnails(
                of: wide)[0]
            expectColor(
                try analyze(thumbnail.data).color, near: ProfileFixture.srgb(fromP3: [200, 120, 60]),
                within: 3)
            let color = try withSource(thumbnail.data) {
                try ImageFormat.open($0, limits: ImageLimits(pixels: .max)).decoder.header.color
            }
            #expect((color == .profile(DisplayP3.profile)) == (gamut == .p3))
        }
    }

    @Test(
        .needs(.expat, .webP, .avif, tools: "exiftool", "avifenc"),
        arguments: [Thumbnail.Format.jpeg, .png, .webP, .avif])
    func everyFormatKeepsTheCreditsOnRequestAndNothingElse(format: Thumbnail.Format) throws {
        let original = try Tool.convert(
            ["in": Picture.photo(64, 48).jpeg],
            "exiftool -m -Artist=Ann -XMP:Credit=Agency -XMP:Title=Pier -GPSLatitude=12 in -o out")
        var options = ThumbnailOptions(sizes: [32], format: format)
        let script = ascii("exiftool -s3 -EXIF:all -XMP:all -warning in > $1")
        for (keeps, expected) in [(false, ""), (true, "Ann\nAnn\nAgency\n")] {
            options.keepsCredits = keeps
            let data = try options.thumbnails(of: original)[0].data
            #expect(try Tool.convert(["in": data, "show": script], "sh show out") == ascii(expected))
        }
    }

    /// Each picture exercises a different method of the encoder, or a different pixel format.
    @Test func aPNGLosesNothing() throws {
        let gray = Picture.noise(70, 50, seed: 2)
        let pictures = [
            Picture.noise(301, 97, seed: 1), .photo(130, 420), .quarters(90, 70), .waves(400, 1),
            Picture(256, 90) { x, y in [UInt8(x), UInt8(y), UInt8(x / 2 + y), 255] },
            Picture(70, 50) { x, y in [gray[x, y].x, gray[x, y].x, gray[x, y].x, 255] },
            Picture(70, 50) { x, y in [255, 255, 255, gray[x, y].x | 1] },
        ]
        for picture in pictures {
            #expect(try ThumbnailOptions("500", .png).pictures(of: picture.png())[0].pixels == picture.pixels)
        }
    }

    /// libvips writes a PNG's rows unfiltered, at zlib's default level.
    @Test func aDrawingsPNGIsNoLargerThanItsUnfilteredRows() throws {
        let colors = Picture.noise(16, 1, seed: 3)
        let drawing = Picture(600, 400) { x, y in colors[(x * x / 900 + y / 9 + (x + y) / 31) % 16, 0] }
        let thumbnail = try ThumbnailOptions("450", .png).thumbnails(of: drawing.png())[0]
        let unfiltered = try Picture(decoding: thumbnail.data).png()
        #expect(Double(thumbnail.data.count) < 1.02 * Double(unfiltered.count))
    }

    @Test(.needs(.webP, .avif)) func avifIsNotTheLargestByDefault() throws {
        let sizes = try ThumbnailOptions("300", .avif, .jpeg).thumbnails(of: Picture.waves(400, 300).png())
        #expect(sizes[0].data.count < sizes[1].data.count)
    }

    @Test func aFolderGivesPathsInPlaceOfData() throws {
        let folder = try Folder()
        let bytes = Picture.photo(90, 60).jpeg
        var analyzer = GalleryAnalyzer()
        analyzer.thumbnails = ThumbnailOptions("40w,20x20", .jpeg, .png)
        let expected = try analyzer.analyze(bytes: bytes).thumbnails.map(\.data)
        analyzer.thumbnailFolder = ImagePath(folder["new/small"])
        let stored = try analyzer.analyze(bytes: bytes).thumbnails
        #expect(stored.flatMap(\.data) == [])
        #expect(try stored.map { try folder.bytes("new/small/\($0.path!.name)") } == expected)
    }

    @Test func theSameBytesInAnotherShapeGetAnotherName() throws {
        let folder = try Folder()
        var analyzer = GalleryAnalyzer()
        analyzer.thumbnails = ThumbnailOptions("4")
        analyzer.thumbnailFolder = ImagePath(folder.path)
        let paths = Picture.noise(4, 4, seed: 1).samples(3).withUnsafeBytes { bytes in
            [Orientation.upright, .halfTurn].map { orientation in
                let pixels = BarePixels(
                    size: [4, 4], stride: 12, channels: 3, bits: 8, isCMYK: false, orientation: orientation,
                    profile: [])
                return analyzer.analysis(of: .pixels(.init(borrowing: bytes), pixels!)).record.thumbnails[0]
                    .path
            }
        }
        #expect(paths[0] != paths[1])
    }

    @Test(.needs(.webP, .avif), arguments: [Thumbnail.Format.jpeg, .png, .webP, .avif])
    func aCanceledEncodeStops(format: Thumbnail.Format) throws {
        let picture = Picture.photo(64, 64)
        let bitmap = Bitmap(pixels: picture.pixels, width: 64, height: 64)
            .converted(to: format == .png ? .rgb : .halvedYCbCr)
        let cancellation = Cancellation()
        cancellation.request()
        #expect(throws: Cancellation.error) {
            try ImageEncoder.named(format).encode(bitmap, cancellation: cancellation)
        }
    }

    @Test func workThatIsCanceledAfterItsLastReadFails() throws {
        let cancellation = Cancellation()
        let file = try ImageFile(.bytes([1]), cancellation: cancellation)
        #expect(throws: Cancellation.error) {
            try file.source.checked { () throws(ImageError) in cancellation.request() }
        }
    }
}
