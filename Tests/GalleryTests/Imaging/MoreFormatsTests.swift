import Foundation
import GalleryColor
import GalleryImaging
import Testing

extension GalleryAnalyzer {
    static var acceptingAll: GalleryAnalyzer {
        var analyzer = GalleryAnalyzer(maxPixels: 1 << 21)
        analyzer.acceptedFormats = ["png", "jpeg", "svg", "ico", "psd", "jp2", "raw"]
        return analyzer
    }
}

/// Checks the color, the size, and which way up a thumbnail is.
func expectFile(
    _ bytes: [UInt8], shows picture: Picture, within tolerance: Double = 0.01,
    _ place: SourceLocation = #_sourceLocation
) throws {
    var analyzer = GalleryAnalyzer.acceptingAll
    analyzer.thumbnails = ThumbnailOptions(sizes: [max(picture.width, picture.height)], format: .png)
    let record = try analyzer.analyze(bytes: bytes)
    let top = MeasureOptions(region: .top)
    expectColor(record.color, near: picture.mean(), within: tolerance, sourceLocation: place)
    #expect(record.width == picture.width, sourceLocation: place)
    #expect(record.height == picture.height, sourceLocation: place)
    let expected = try #require(try analyze(picture.png(), top).color)
    expectColor(
        try analyze(record.thumbnails[0].data, top).color, near: expected.levels, within: tolerance + 1,
        sourceLocation: place)
}

/// The formats that are read only on request, and unusual variants of the default formats.
struct MoreFormatsTests {
    private let logo = Picture(32, 32) { x, y in y < 8 ? [200, UInt8(4 * x), 60, 255] : [0, 0, 0, 0] }
    private let analyzer = GalleryAnalyzer.acceptingAll

    @Test func anIconShowsItsLargestAndThenDeepestEntry() throws {
        let other = Picture.flat(0, 0, 255, size: 32)
        try expectFile(Picture.icon([(32, 24, logo.iconBitmap(depth: 24))]), shows: logo)
        try expectFile(
            Picture.icon([
                (32, 24, other.iconBitmap(depth: 24)), (32, 32, logo.iconBitmap(depth: 32)),
                (16, 32, other.png()),
            ]), shows: logo)
        try expectFile(
            Picture.icon([(32, 32, other.iconBitmap(depth: 32)), (256, 32, logo.png())]), shows: logo)
    }

    @Test(arguments: [false, true], [8, 16]) func photoshop(isLarge: Bool, depth: Int) throws {
        let veil = Picture(32, 8) { x, _ in [200, UInt8(4 * x), 60, 128] }
        try expectFile(logo.photoshop(isLarge: isLarge, depth: depth), shows: logo)
        try expectFile(
            veil.photoshop(isLarge: isLarge, depth: depth, isPacked: false), shows: veil, within: 1)
        // With layers that fill the canvas, the fourth channel is a saved selection.
        #expect(
            try analyzer.analyze(bytes: logo.photoshop(isLarge: isLarge, depth: depth, layers: 1)).coverage
                == 1)
    }

    @Test(.needs(.openJPEG, tools: "opj_compress"), arguments: ["jp2", "j2k"]) func jpeg2000(kind: String)
        throws
    {
        let bytes = try Tool.convert(["a.png": logo.png()], "opj_compress -n 3 -i a.png -o a.\(kind)")
        try expectFile(bytes, shows: logo)
        #expect(throws: ImageError.self) { try analyzer.analyze(bytes: bytes.dropLast(40)) }
    }

    @Test func newFormatsAreReadOnlyWhenAskedFor() throws {
        let folder = try Folder([
            "a.psd": logo.photoshop(), "b.png": logo.png(), "disguised.png": logo.photoshop(),
        ])
        func formats(_ line: String) throws -> [String] {
            try Run("analyze \(line) -f jsonl", in: folder).output.matches(of: /"format": "(\w+)"/).map {
                String($0.1)
            }
        }
        #expect(try formats("@") == ["png"])
        #expect(try Run("analyze @", in: folder).errors.contains("--formats"))
        #expect(try formats("@ --formats all") == ["psd", "png", "psd"])
        #expect(try formats("@ --formats psd") == ["psd"])
        #expect(try formats("@a.psd") == ["psd"])
        #expect(try formats("@a.psd @b.png --formats default") == ["png"])
        #expect(try Run("analyze @ --formats pdf", in: folder).status == 2)
        expectRefusal(logo.photoshop(), .unsupported, saying: "formats")
        expectRefusal(join(bigEndian(20), ascii("ftypqt  \0\0\0\0qt  ")), .unsupported, saying: "video")
    }

    @Test(.needs(.sqlite)) func aCacheLetsNoOtherFormatThrough() throws {
        let folder = try Folder(["a.psd": logo.photoshop()])
        try FileManager.default.setAttributes(
            [.modificationDate: Date(timeIntervalSince1970: 1000)], ofItemAtPath: folder["a.psd"])
        #expect(try Run("analyze @a.psd --cache @c.db", in: folder).status == 0)
        #expect(try Run("analyze @a.psd --cache @c.db --formats png", in: folder).status == 1)
    }

    @Test func xcodesPNGIsThePictureThatWentIn() throws {
        let veil = Picture(32, 8) { x, _ in [200, UInt8(4 * x), 60, 128] }
        try expectFile(veil.cgBI, shows: veil, within: 1)
        #expect(try analyze(logo.cgBI).warnings.isEmpty)
    }

    @Test(arguments: [false, true], [5, 1 << 20]) func aBadAdlerChecksumOnlyWarns(
        isInterlaced: Bool, chunkSize: Int
    ) throws {
        var fixture = logo.pngFixture
        (fixture.isInterlaced, fixture.dataChunkSize) = (isInterlaced, chunkSize)
        let data = PNGFixture.deflate(fixture.scanlines)
        for ending in [[], [1, 2, 3, 4]] as [[UInt8]] {
            let record = try analyze(fixture.bytes(holding: data.dropLast(4) + ending))
            expectColor(record.color, near: logo.mean())
            #expect(record.status == .ok)
            #expect(record.warnings.map(\.code) == [.badChecksum])
        }
        #expect(throws: ImageError.self) { try analyze(fixture.bytes(holding: data.dropLast(12))) }
    }

    @Test(.needs(.gif)) func aSpacerIsEmpty() throws {
        #expect(
            try analyze(ascii("GIF89a\u{1}\0\u{1}\0\0\0\0,\0\0\0\0\u{1}\0\u{1}\0\0\u{2}\0;")).status == .empty
        )
    }

    @Test(.needs(.tiff)) func labAndFloatingPointTIFF() throws {
        func color(_ data: [UInt8], _ tags: [Int: [Int]]) throws -> SRGBColor? {
            try analyze(TIFFFixture.file(1, 1, data: data, tags: tags)).color
        }
        // By CSS Color 4, #7654cd is lab(44.36 36.05 -58.99).
        expectColor(
            try color([113, 36, 197], [258: [8, 8, 8], 262: [8], 277: [3]]), near: [0x76, 0x54, 0xcd],
            within: 1)
        // Both samples read the same in either byte order, so the fixture's order does not matter.
        expectColor(
            try color([0x38, 0x38], [258: [16], 262: [1], 339: [3]]), near: Levels(repeating: 255 * 0.52734),
            within: 0.5)
        expectColor(
            try color([0x3f, 0, 0, 0x3f], [258: [32], 262: [1], 339: [3]]), near: Levels(repeating: 127.5),
            within: 0.5)
    }

    @Test(.needs(.jpegXL, tools: "cjxl")) func jpegXLsVideoCurveCountsAsSRGBs() throws {
        let source = ascii("P6 1 1 255\n") + [40, 128, 200]
        expectColor(
            try analyze(
                Tool.convert(["a.ppm": source], "cjxl -d 0 -x color_space=RGB_D65_SRG_Rel_709 a.ppm a.jxl")
            ).color, near: [40, 128, 200])
    }

    /// Reference white is a signal of 58% in PQ and 75% in HLG, and maps to half the light of sRGB white.
    /// The peak of 1,000 nits maps to white.
    @Test(
        arguments: [(16, 0.5807, 187.5), (18, 0.75, 187.5), (16, 0.7518, 255), (18, 1, 255), (16, 1, 255)]
            as [(UInt8, Double, Double)])
    func highRangeIsToneMapped(transfer: UInt8, signal: Double, level: Double) throws {
        var fixture = PNGFixture(
            width: 1, height: 1, type: .rgb, depth: 16,
            samples: Array(repeating: Int(65_535 * signal), count: 3))
        fixture.chunks = [("cICP", [9, transfer, 0, 1])]
        expectColor(try analyze(fixture.bytes).color, near: Levels(repeating: level), within: 1)
    }

    /// The expected levels are what Chromium 156 shows for a pixel with PQ signals of 68%, 60% and 55%.
    @Test(
        arguments: [
            (100, 0, [255, 255, 212]), (400, 0, [255, 171, 139]), (4000, 400, [244, 142, 115]),
            (0, 400, [255, 171, 139]),
            (10_000, 0, [234, 136, 110]), (0, 0, [255, 156, 127]),
        ] as [(Int, Int, Levels)])
    func aStatedPeakSetsTheToneMap(content: Int, display: Int, shown: Levels) throws {
        var fixture = PNGFixture(
            width: 1, height: 1, type: .rgb, depth: 16, samples: [44_563, 39_321, 36_044])
        fixture.chunks = [
            ("cICP", [9, 16, 0, 1]), ("cLLI", join(bigEndian(10_000 * content), bigEndian(0))),
            ("mDCV", join(Array(repeating: 0, count: 16), bigEndian(10_000 * display), bigEndian(1))),
        ]
        expectColor(try analyze(fixture.bytes).color, near: shown, within: 1)
    }
}
