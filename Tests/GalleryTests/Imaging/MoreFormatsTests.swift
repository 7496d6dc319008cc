import CFixtureLibraries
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

/// The formats that are read on request, and the odd kinds of the others.
struct MoreFormatsTests {
    private let logo = Picture(32, 32) { x, y in y < 8 ? [200, UInt8(4 * x), 60, 255] : [0, 0, 0, 0] }
    private let analyzer = GalleryAnalyzer.acceptingAll

    private func expect(
        _ bytes: [UInt8], shows picture: Picture, within tolerance: Double = 0.01,
        _ place: SourceLocation = #_sourceLocation
    ) throws {
        var analyzer = analyzer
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

    @Test func anIconShowsItsLargestAndThenDeepestEntry() throws {
        let other = Picture.flat(0, 0, 255, size: 32)
        try expect(Picture.icon([(32, 24, logo.iconBitmap(depth: 24))]), shows: logo)
        try expect(
            Picture.icon([
                (32, 24, other.iconBitmap(depth: 24)), (32, 32, logo.iconBitmap(depth: 32)),
                (16, 32, other.png()),
            ]), shows: logo)
        try expect(Picture.icon([(32, 32, other.iconBitmap(depth: 32)), (256, 32, logo.png())]), shows: logo)
    }

    @Test(arguments: [false, true], [8, 16]) func photoshop(isLarge: Bool, depth: Int) throws {
        let veil = Picture(32, 8) { x, _ in [200, UInt8(4 * x), 60, 128] }
        try expect(logo.photoshop(isLarge: isLarge, depth: depth), shows: logo)
        try expect(veil.photoshop(isLarge: isLarge, depth: depth, isPacked: false), shows: veil, within: 1)
        // With layers that fill the canvas, the fourth channel is a saved selection.
        #expect(
            try analyzer.analyze(bytes: logo.photoshop(isLarge: isLarge, depth: depth, layers: 1)).coverage
                == 1)
    }

    @Test(.needs(.openJPEG, tools: "opj_compress"), arguments: ["jp2", "j2k"]) func jpeg2000(kind: String)
        throws
    {
        let bytes = try Tool.convert(["a.png": logo.png()], "opj_compress -n 3 -i a.png -o a.\(kind)")
        try expect(bytes, shows: logo)
        #expect(throws: ImageError.self) { try analyzer.analyze(bytes: bytes.dropLast(40)) }
    }

    @Test(.needs(.libRaw)) func aRawFileShowsItsPreviewUpright() throws {
        let stored = Picture.quarters(128, 96)
        let bytes = stored.dng(orientation: 6)
        try expect(bytes, shows: Picture(96, 128) { x, y in stored[y, 95 - x] }, within: 2)
        let folder = try Folder(["a.dng": bytes, "a.JPG": stored.jpeg, "b.dng": bytes])
        #expect(try analyzer.analyze(path: folder["a.dng"]).isFromThumbnail)
        let run = try Run("preview @ --formats all -o -", in: folder)
        #expect(run.output.contains("data-count=\"2\""))
        #expect(run.output.contains("b.dng"))
        #expect(run.errors.contains("same name"))
    }

    private func svg(_ size: String, _ content: String) -> [UInt8] {
        ascii("<svg xmlns='http://www.w3.org/2000/svg' \(size)>\(content)</svg>")
    }

    @Test(.needs(.rsvg)) func aDrawingIsMeasuredAsItIsShown() throws {
        let plain = svg(
            "width='32' height='32'", "<rect width='32' height='8' fill='#c81e3c'/><script>x</script>")
        let picture = Picture(32, 32) { _, y in y < 8 ? [200, 30, 60, 255] : [0, 0, 0, 0] }
        try expect(
            ascii("<?xml version='1.0'?><!-- <html> \(String(repeating: "x", count: 5000)) -->") + plain,
            shows: picture)
        let trailer = [Int(crc32(0, plain, uInt(plain.count))), plain.count].flatMap {
            bigEndian($0).reversed()
        }
        try expect(
            join(
                [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3], PNGFixture.deflate(plain).dropFirst(2).dropLast(4),
                trailer), shows: picture)
        let sizes: [String: [Int?]] = [
            "viewBox='0 0 4 1'": [300, 75], "height='1in' viewBox='0 0 4 1'": [384, 96], "": [300, 150],
            "width='4000000' height='1000000'": [4_000_000, 1_000_000],
        ]
        for (size, expected) in sizes {
            let record = try analyzer.analyze(bytes: svg(size, "<rect width='50%' height='100%'/>"))
            #expect([record.width, record.height] == expected, "\(size)")
            #expect(abs((record.coverage ?? 0) - 0.5) < 0.01, "\(size)")
        }
    }

    @Test(.needs(.rsvg)) func aDrawingsThumbnailIsSharpAndChangesNoColor() throws {
        let bytes = svg(
            "width='9' height='9'", "<rect width='4.5' height='9' fill='red'/><circle cx='2' cy='4' r='2'/>")
        var copier = analyzer
        copier.thumbnails = ThumbnailOptions(sizes: [200])
        let record = try copier.analyze(bytes: bytes)
        #expect(try record.color == analyzer.analyze(bytes: bytes).color)
        #expect(record.thumbnails[0].width == 200)
        let right = MeasureOptions(region: try #require(ImageRegion("0.5,0,0.5,1")))
        #expect(try analyze(record.thumbnails[0].data, right).status == .empty)
    }

    @Test(.needs(.rsvg)) func aDrawingReadsNoOtherFileAndHasLimits() throws {
        let folder = try Folder(["secret.png": Picture.flat(255, 0, 0).png()])
        let images = ["secret.png", folder["secret.png"], "file://" + folder["secret.png"]].map {
            "<image href='\($0)' width='9' height='9'/>"
        }
        #expect(
            try analyzer.analyze(path: folder.write("a.svg", svg("width='9' height='9'", images.joined())))
                .status == .empty)
        expectRefusal(
            svg("", String(repeating: "<g/>", count: 100_001)), .tooLarge, saying: "elements",
            analyzer: analyzer)
        let chain = (0..<3000).map { "<use id='u\($0)' href='#u\($0 + 1)'/>" }.joined()
        let deep = svg(
            "width='9' height='9'",
            "<defs>\(chain)<rect id='u3000' width='9' height='9'/></defs><use href='#u0'/>")
        // Newer versions of the library have a limit of their own.
        do { #expect(try analyzer.analyze(bytes: deep).coverage == 1) } catch {
            #expect(error.code == .tooLarge, "\(error)")
        }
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
        try expect(veil.cgBI, shows: veil, within: 1)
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
        // The fixture's byte order is its own, and both of these read the same in either.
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

    /// Reference white is 58% in PQ and 75% in HLG, and shows at half the light of white. The peak of 1,000 nits is white.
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
}
