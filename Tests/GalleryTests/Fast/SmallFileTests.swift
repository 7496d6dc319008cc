import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryColor
@testable import GalleryImaging

/// The fast paths for the commonest files of the web.
struct SmallFileTests {
    @Test(arguments: [(640, 427), (501, 375), (1200, 99)], [false, true])
    func aWebSizeJPEGIsSurveyed(size: (width: Int, height: Int), isProgressive: Bool) throws {
        let picture = Picture(size.width, size.height) { x, y in
            // The last blocks overhang the picture, and repeat its white frame.
            x == size.width - 1 || y == size.height - 1
                ? [255, 255, 255, 255] : [UInt8(x / 8), UInt8(y / 2), 90, 255]
        }
        let bytes = JPEGFixture(isProgressive: isProgressive).encode(picture)
        expectColor(try analyze(bytes).color, near: JPEGFixture.decode(bytes).mean(), within: 1)
        let plain = JPEGFixture(isProgressive: isProgressive).encode(.photo(size.width, size.height))
        #expect(route(of: plain) == [.survey])
    }

    @Test func roughOklabIsNearTheTrueOne() {
        var random = SeededRandom(1)
        for _ in 0..<2000 {
            let most = random.pick([0, 300, 25_500])
            let levels = SIMD3((0..<3).map { _ in Double(random.int(0...most)) / 100 })
            let error = Oklab.roughCoordinates(ofLevels: levels) - Oklab.coordinates(of: levels / 255)
            #expect(max(error.max(), -error.min()) < 0.0001)
        }
    }

    /// Long runs give long LZW strings, and codes that refer to the entry being defined.
    /// Noise fills the code table and makes the encoder clear it.
    @Test(.needs(.gif, tools: "gif2rgb"), arguments: [1, 2, 8]) func aGIFHasThePixelsThatWentIn(bits: Int)
        throws
    {
        var random = SeededRandom(bits)
        let (width, height) = (613, 301)
        let colors: [[UInt8]] = (0...UInt8((1 << bits) - 1)).map { (index: UInt8) in
            [index, ~index, index &* 7]
        }
        var indices: [Int] = []
        while indices.count < width * height {
            indices += repeatElement(
                random.int(0...colors.count - 1),
                count: random.pick([1, 1, 1, 1, 1, 1, 2, 9, indices.count < 9000 ? 3000 : 3]))
        }
        let rgb = indices.prefix(width * height).flatMap { colors[$0] }
        let gif = try Tool.convert(
            ["in.rgb": rgb], "gif2rgb -1 -c \(bits) -s \(width) \(height) in.rgb > out.gif")
        let expected = try Tool.convert(["in.gif": gif], "gif2rgb -1 in.gif > out.rgb")
        var found: [UInt8] = []
        try withSource(gif) { source in
            let decoder = try GIFDecoder(source: source, limits: ImageLimits(pixels: 1 << 20))
            _ = try decoder.decode(
                into: PixelPipeline(header: decoder.header) { run, _ in
                    run.forEachPixel { red, green, blue, _ in
                        found += [UInt8(red), UInt8(green), UInt8(blue)]
                    }
                })
        }
        #expect(found == expected)
        #expect(found.count == rgb.count)
    }

    @Test(
        .needs(.avif, .dav1d, tools: "avifenc"),
        arguments: ["-y 420", "-y 420 -r limited", "-y 422 -d 10", "-y 444", "-y 400"])
    func dav1dGivesWhatLibavifDoes(options: String) throws {
        try withSource(Picture.photo(301, 77).avif(options)) { source in
            let limits = ImageLimits(pixels: 1 << 20)
            let container = try #require(try HEIFContainer(source: source, title: "AVIF"))
            let tiles = try #require(
                try TiledPicture(item: container.primary, in: container, codec: AV1Codec(), limits: limits))
            let library = try AVIFLibraryReader(source: source, container: container, limits: limits)
            func levels(_ decode: (PixelPipeline) throws -> Void) rethrows -> [Int] {
                var levels: [Int] = []
                try decode(
                    PixelPipeline(header: tiles.header) { run, _ in
                        run.forEachPixel { red, green, blue, _ in levels += [red, green, blue] }
                    })
                return levels
            }
            let ours = try levels { try tiles.decode(into: $0) }
            let theirs = try levels { _ = try library.decode(into: $0) }
            #expect(ours.count == 3 * 301 * 77)
            #expect(theirs.count == ours.count)
            #expect(zip(ours, theirs).reduce(0) { $0 + abs($1.0 - $1.1) } < ours.count)
        }
    }

    @Test(.needs(.avif, .dav1d, tools: "avifenc")) func aMetaBoxMayRunToTheEndOfTheFile() throws {
        var file = HEIFFixture()
        file.add(
            HEIFFixture.Coded(
                file: try Picture.flat(200, 120, 60, size: 64).avif(), configuration: "av1C", width: 64,
                height: 64))
        var bytes = file.bytes
        let type = try #require(bytes.firstRange(of: ascii("meta"))).lowerBound
        bytes.replaceSubrange(type - 4..<type, with: [0, 0, 0, 0])
        expectColor(try analyze(bytes).color, near: [200, 120, 60], within: 2)
    }

    @Test(.needs(.avif, tools: "avifenc")) func depthIsNeverTakenForAlpha() throws {
        let frame = Picture.flat(200, 120, 60, alpha: 128, size: 64).png()
        var bytes = try Tool.convert(["a.png": frame], "avifenc -s 10 a.png a.png out.avif")
        bytes.replace(ascii("auxiliary:alpha"), with: ascii("auxiliary:depth"))
        // Which of these two outcomes occurs depends on the version of libavif.
        let record = GalleryAnalyzer().analysis(of: .bytes(bytes)).record
        #expect(record.coverage == 1 || record.error?.code == .missingLibrary)
    }

    @Test(.needs(.avif, .dav1d, tools: "avifenc")) func anAnimationMayHaveSound() throws {
        let frames = [
            Picture.flat(200, 120, 60, alpha: 128, size: 64), .flat(0, 0, 255, alpha: 200, size: 64),
        ]
        var bytes = try Tool.convert(
            ["a.png": frames[0].png(), "b.png": frames[1].png()], "avifenc -s 10 a.png b.png out.avif")
        // Turn the alpha track into a sound track, which has no size, holds AAC and belongs to no picture.
        let header = try #require(bytes.ranges(of: ascii("tkhd")).last).lowerBound - 4
        let end = header + bytes.integer(at: header, size: 4)
        bytes.replaceSubrange(end - 8..<end, with: [UInt8](repeating: 0, count: 8))
        for (name, soundsName) in [("auxl", "sync"), ("auxv", "soun"), ("av01", "mp4a")] {
            let place = try #require(bytes[end...].firstRange(of: ascii(name)))
            bytes.replaceSubrange(place, with: ascii(soundsName))
        }
        expectColor(try analyze(bytes).color, near: [200, 120, 60], within: 2)
    }
}
