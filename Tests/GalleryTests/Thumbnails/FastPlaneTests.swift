import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Thumbnails of pictures that a survey delivers as planes of luma and chroma.
struct FastPlaneTests {
    private static let samplings = [(1, 1), (2, 1), (1, 2), (2, 2), (4, 1)]

    @Test(arguments: samplings, [1, 2, 4, 8])
    func aJPEGsPlanesAreItsPicture(sampling: (Int, Int), shrink: Int) throws {
        let picture = Picture.waves(1033, 600, reduction: max(shrink, sampling.0))
        let bytes = JPEGFixture(quality: 98, sampling: sampling, restartInterval: shrink == 4 ? 7 : 0).encode(
            picture)
        let result = ThumbnailOptions("\(1033 / shrink / 2)", .png).analysis(of: bytes)
        #expect(result.route.served == [.survey])
        #expect(try Picture(decoding: result.record.thumbnails[0].data).distance(fromResizeOf: picture) <= 3)
    }

    /// The progressive and the baseline file hold the same coefficients.
    @Test func aProgressiveJPEGGivesItsBaselineTwinsThumbnails() throws {
        var random = SeededRandom(7)
        for round in 0..<10 {
            // Sides that are whole numbers of blocks let the reader skip some scans.
            let (width, height) = round < 3 ? (352, 224) : (random.int(330...400), random.int(230...260))
            let picture = round % 2 == 0 ? Picture.noise(width, height, seed: round) : .photo(width, height)
            var fixture = JPEGFixture(
                space: round == 5 ? .gray : .ycc, quality: random.int(40...100),
                sampling: round == 5 ? (1, 1) : Self.samplings[round % 5], restartInterval: round % 3 * 5)
            let options = ThumbnailOptions("\([20, 45, 130, 300][round % 4])", .jpeg, .png)
            let expected = try options.thumbnails(of: fixture.encode(picture))
            fixture.isProgressive = true
            let image = try OpenImage(.bytes(fixture.encode(picture)), ImageLimits())
            #expect(try image.thumbnails(options.specs) == expected, "\(fixture)")
            #expect(image.file.route.served == [.survey])
        }
    }

    @Test func aProgressiveJPEGsColorDoesNotHangOnScansThatOnlyThumbnailsRead() throws {
        var bytes = JPEGFixture(isProgressive: true).encode(.photo(1600, 1200))
        // libjpeg ignores stray bytes before the end marker, but a survey gives up on a scan that has them.
        bytes.insert(contentsOf: [0, 0, 0], at: bytes.count - 2)
        let result = ThumbnailOptions("600").analysis(of: bytes)
        #expect(result.route.served == [.survey, .shrunk(by: 2)])
        #expect(try result.record.color == GalleryAnalyzer().analyze(bytes: bytes).color)
    }

    @Test(arguments: [false, true]) func damageGivesAnErrorOrAThumbnail(isProgressive: Bool) throws {
        let whole = JPEGFixture(isProgressive: isProgressive, restartInterval: 50).encode(.photo(331, 235))
        var random = SeededRandom(9)
        for round in 0..<40 {
            var bytes = whole
            bytes[random.int(20...bytes.count - 1)] ^= 1 << UInt8(random.int(0...7))
            let record = ThumbnailOptions(["30", "130", "300"][round % 3]).analysis(of: bytes).record
            #expect(record.thumbnails.count == (record.error == nil ? 1 : 0))
        }
    }

    /// Odd dimensions show whether subsampled chroma stays aligned with luma through a rotation.
    @Test(arguments: 1...8) func aTurnedJPEGGivesTheThumbnailsOfAnUprightOne(exif: Int) throws {
        let stored = Picture.waves(331, 235)
        // Find where each upright pixel is stored, by Exif's description of the orientation.
        let (right, bottom) = (stored.width - 1, stored.height - 1)
        let upright = Picture(exif < 5 ? 331 : 235, exif < 5 ? 235 : 331) { x, y in
            let (across, down) = exif < 5 ? (x, y) : (y, x)
            return stored[
                [2, 3, 7, 8].contains(exif) ? right - across : across,
                [3, 4, 6, 7].contains(exif) ? bottom - down : down]
        }
        var options = ThumbnailOptions("151,67x51", .init(.jpeg, quality: 89), .png)
        options.focus = [0.3, 0.8]
        let segment = (marker: Int32(0xe1), body: ascii("Exif\0\0") + TIFFFixture.exif(orientation: exif))
        let found = try options.pictures(of: JPEGFixture(quality: 100, segments: [segment]).encode(stored))
        let expected = try options.pictures(of: JPEGFixture(quality: 100).encode(upright))
        for (found, expected) in zip(found, expected) {
            let errors = zip(found.samples(3), expected.samples(3)).map { abs(Int($0) - Int($1)) }
            // Chroma that is one pixel off would be wrong by 5 levels on average.
            #expect(Double(errors.reduce(0, +)) / Double(errors.count) < 2)
        }
    }

    @Test(.needs(.webP)) func oneFormatsBytesDoNotDependOnAnothers() throws {
        let bytes = Picture.photo(400, 300).jpeg
        let formats: [ThumbnailOptions.Output] = [.jpeg, .png, .webP, .init(.jpeg, quality: 95)]
        let together = try ThumbnailOptions(sizes: [150, 40], formats: formats).thumbnails(of: bytes)
        for (index, format) in formats.enumerated() {
            let alone = try ThumbnailOptions("150,40", format).thumbnails(of: bytes)
            #expect(alone == [together[index], together[index + formats.count]])
        }
    }

    @Test(arguments: [ThumbnailOptions.Output.jpeg, .png]) func profilesApply(format: ThumbnailOptions.Output)
        throws
    {
        let flat = Picture.flat(200, 120, 60, size: 280)
        func color(_ profile: [UInt8], _ picture: Picture = flat, space: JPEGFixture.Space = .ycc) throws
            -> SRGBColor?
        {
            let fixture = JPEGFixture(
                space: space, quality: 100, segments: JPEGFixture.segments(profile: profile))
            let result = ThumbnailOptions("33", format).analysis(of: fixture.encode(picture))
            #expect(result.route.served.first == .survey)
            return try analyze(result.record.thumbnails[0].data).color
        }
        expectColor(
            try color(ProfileFixture.displayP3), near: ProfileFixture.srgb(fromP3: [200, 120, 60]), within: 2)
        expectColor(
            try color(ProfileFixture.power(1)), near: ProfileFixture.levels([200, 120, 60] / 255), within: 2)
        expectColor(
            try color(ProfileFixture.gray(gamma: 1), .flat(60, 60, 60, size: 280), space: .gray),
            near: ProfileFixture.levels(.one * 60 / 255), within: 2)
    }

    @Test(
        .needs(.dav1d, tools: "avifenc"),
        arguments: [
            "--cicp 1/13/1 --range limited --yuv 420", "--cicp 1/13/6 --range full --yuv 422 --depth 10",
            "--cicp 1/13/9 --range limited --yuv 444 --depth 12", "--cicp 1/13/6 --yuv 420 --grid 2x2",
        ])
    func everyRangeDepthAndMatrixKeepsItsColors(options: String) throws {
        let colors: [[UInt8]] = [[200, 40, 40], [30, 90, 220]]
        let pattern = Pattern(width: 1600, height: 1200, colors: colors) { x, _ in x / 800 }
        let bytes = try Tool.convert(
            ["a.png": pattern.png], "avifenc -s 10 --min 0 --max 4 \(options) a.png a.avif")
        let result = ThumbnailOptions("65", .init(.jpeg, quality: 89), .png).analysis(of: bytes)
        #expect(result.route.served == [.survey])
        for thumbnail in result.record.thumbnails {
            for (region, color) in zip(["0,0,0.2,1", "0.8,0,0.2,1"], colors) {
                let record = try analyze(thumbnail.data, MeasureOptions(region: ImageRegion(region)!))
                expectColor(record.color, near: Levels(color.map(Double.init)), within: 2.5)
            }
        }
    }

    @Test(.needs(.webP, tools: "cwebp")) func aWebPsSurveyServesThemToo() throws {
        let pattern = Pattern(
            width: 1920, height: 1080, colors: [[200, 40, 40], [40, 40, 200]], period: 1920
        ) { x, _ in x / 960 }
        let result = ThumbnailOptions("64").analysis(of: try pattern.webP(quality: 80))
        #expect(result.route.served == [.survey])
        expectColor(try analyze(result.record.thumbnails[0].data).color, near: [120, 40, 120], within: 2)
    }

    /// A smaller size in the frame header turns the picture's green rim into padding.
    @Test(arguments: [(1, 1), (2, 1), (1, 2), (2, 2)], [false, true])
    func aJPEGsPaddingStaysOutOfItsThumbnail(sampling: (Int, Int), isProgressive: Bool) throws {
        let (width, height) = (410, 332)
        let picture = Picture(416, 336) { x, y in
            x < width && y < height ? [255, 255, 255, 255] : [0, 135, 0, 255]
        }
        var bytes = JPEGFixture(quality: 100, sampling: sampling, isProgressive: isProgressive).encode(
            picture)
        let size = try #require(bytes.firstRange(of: [8] + bigEndian(336, 2) + bigEndian(416, 2)))
        bytes.replaceSubrange(size, with: [8] + bigEndian(height, 2) + bigEndian(width, 2))
        for side in [160, 50, 20] {
            for thumbnail in try ThumbnailOptions("\(side)", .png, .jpeg).thumbnails(of: bytes) {
                for edge in ["0.999,0,0.001,1", "0,0.999,1,0.001"] {
                    let record = try analyze(thumbnail.data, MeasureOptions(region: ImageRegion(edge)!))
                    expectColor(record.color, near: [255, 255, 255], within: 1.5, "at \(side)")
                }
            }
        }
    }
}
