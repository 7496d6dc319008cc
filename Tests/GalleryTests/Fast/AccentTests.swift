import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Checks the accent against its definition: a vote on a reduced picture, which is the same
/// however the file is read.
struct AccentTests {
    private let red: [UInt8] = [220, 20, 20]
    private let gray: [UInt8] = [120, 120, 120]

    /// The accent in the default mode. It also checks that `--exact` gives the same one.
    private func accent(of bytes: [UInt8], region: ImageRegion = .whole, ignored: [IgnoredColor] = []) throws
        -> SRGBColor?
    {
        let options = MeasureOptions(region: region, ignored: ignored, include: [.accent])
        let found = try GalleryAnalyzer(options: options).analyze(bytes: bytes).accent
        #expect(try analyze(bytes, options).accent == found)
        return found
    }

    private func jpeg(_ pattern: Pattern, isProgressive: Bool = false, sampling: (Int, Int) = (1, 1))
        -> [UInt8]
    {
        pattern.jpeg(JPEGFixture(quality: 98, sampling: sampling, isProgressive: isProgressive))
    }

    /// Columns of two colors, which repeat after `period` pixels.
    private func stripes(_ width: Int, _ height: Int, period: Int) -> Pattern {
        Pattern(width: width, height: height, colors: [red, gray]) { x, _ in x % period < period / 2 ? 0 : 1 }
    }

    @Test(arguments: [false, true]) func aJPEGsSquaresGrowWithItsLongerSide(isProgressive: Bool) throws {
        let mixed: Levels = [170, 70, 70]
        let cases: [(width: Int, period: Int, expected: Levels)] = [
            (3064, 8, mixed), (3064, 16, [220, 20, 20]), (3072, 16, mixed), (3072, 32, [220, 20, 20]),
        ]
        for (width, period, expected) in cases {
            let bytes = jpeg(stripes(width, 32, period: period), isProgressive: isProgressive)
            expectColor(try accent(of: bytes), near: expected, within: 2, "\(width) \(period)")
        }
    }

    @Test func truePixelsServeOtherFormatsSmallJPEGsAndIgnoredColors() throws {
        expectColor(try accent(of: stripes(800, 600, period: 2).png), near: [220, 20, 20])
        expectColor(try accent(of: jpeg(stripes(256, 256, period: 8))), near: [220, 20, 20], within: 4)
        let ignored = [IgnoredColor(.white)]
        expectColor(
            try accent(of: jpeg(stripes(400, 400, period: 8)), ignored: ignored), near: [220, 20, 20],
            within: 4)
    }

    @Test(arguments: ["0.255,0,0.49,1", "0.255,0,0.01,1"]) func aRegionTakesNoColorFromBeyondItsEdge(
        region: String
    ) throws {
        let pattern = Pattern(width: 800, height: 400, colors: [red, gray]) { x, _ in
            (200..<600).contains(x) ? 1 : 0
        }
        let found = try accent(of: jpeg(pattern, sampling: (2, 2)), region: #require(ImageRegion(region)))
        expectColor(found, near: [120, 120, 120], within: 6)
    }

    @Test(arguments: [false, true]) func theAccentTakesNoDecodeBeyondTheMeans(isProgressive: Bool) throws {
        let bytes = Pattern.grain(1024, 592).jpeg(JPEGFixture(isProgressive: isProgressive))
        #expect(route(of: bytes, GalleryAnalyzer(options: MeasureOptions(include: [.accent]))) == [.survey])
        for region in [ImageRegion.whole, .edges] { #expect(try accent(of: bytes, region: region) != nil) }
    }

    @Test func aSmallLogoOnAClearCanvasHasOne() throws {
        let picture = Picture(1000, 700) { x, y in x == 333 && y == 333 ? [0, 90, 200, 255] : .zero }
        #expect(try accent(of: picture.png())?.hex == "#005ac8")
    }

    /// The picture is noise, so any other choice of pixels would give another accent.
    @Test func everyWayOfReadingPicksTheSamePixels() throws {
        let picture = Picture.noise(331, 257, seed: 1, isOpaque: false)
        var interlaced = picture.pngFixture
        interlaced.isInterlaced = true
        let expected = try picture.measureAll().accent
        for bytes in [picture.png(), interlaced.bytes] { #expect(try accent(of: bytes) == expected) }
    }

    @Test(.needs(.avif, .dav1d, tools: "avifenc")) func aSurveyOfPlanesPicksThemToo() throws {
        let bytes = try Tool.convert(
            ["in.png": Pattern.grain(1600, 1200).png], "avifenc -s 10 -y 420 in.png out.avif")
        #expect(route(of: bytes, GalleryAnalyzer(options: MeasureOptions(include: [.accent]))) == [.survey])
        let exact = GalleryAnalyzer(options: MeasureOptions(include: [.accent]), exact: true)
        #expect(!route(of: bytes, exact).contains(.survey))
        for region in [ImageRegion.whole, .edges] { #expect(try accent(of: bytes, region: region) != nil) }
    }

    /// With these settings, WebP's loop filter is weak enough for a survey to skip it, which a full decode
    /// never does. The filter changes the accent of the narrow bands. Any rounding other than libwebp's
    /// changes the accent of the wide bands.
    @Test(.needs(.webP, tools: "cwebp", "dwebp"), arguments: [(4, 70), (16, 90)])
    func eachDecodeOfAWebPIsSampledAsItIs(bandWidth: Int, quality: Int) throws {
        let bands = Pattern(width: 1600, height: 1200, colors: [[180, 40, 40], [186, 46, 46]]) { x, _ in
            x / bandWidth % 2
        }
        let bytes = try Tool.convert(
            ["in.png": bands.png], "cwebp -q \(quality) -f 30 -m 0 in.png -o out.webp")
        let unfiltered = try Tool.convert(["in.webp": bytes], "dwebp -nofilter in.webp -o out.png")
        let filtered = try Tool.convert(["in.webp": bytes], "dwebp in.webp -o out.png")

        let options = MeasureOptions(include: [.accent])
        let fast = GalleryAnalyzer(options: options)
        #expect(try fast.analyze(bytes: bytes).accent == accent(of: unfiltered))
        #expect(route(of: bytes, fast) == [.survey])

        let exact = GalleryAnalyzer(options: options, exact: true)
        #expect(try exact.analyze(bytes: bytes).accent == accent(of: filtered))
        #expect(route(of: bytes, exact) == [.reference])
    }

    @Test(arguments: 1...6) func thePlacesAreEvenlySpreadHoweverRowsAreCut(seed: Int) {
        var random = SeededRandom(seed)
        let size = SIMD2(random.int(100...900), random.int(100...900))
        let areas = random.pick([ImageRegion.whole, .edges]).areas(
            width: size.x, height: size.y, orientation: .upright)
        let places = SamplePlaces(in: areas)
        var found: [SIMD2<Int>] = []
        for y in 0..<size.y {
            let cut = random.int(0...size.x)
            for part in [0..<cut, cut..<size.x] {
                places.forEachColumn(inRow: y, within: part) { found.append([$0, y]) }
            }
        }
        #expect(found.count == min(areas.reduce(0) { $0 + $1.pixelCount }, 65_536))
        // A third of the columns get a third of the samples, within four standard errors and one column.
        let share = Double(found.count { $0.x.isMultiple(of: 3) }) / Double(found.count)
        #expect(abs(share - 1.0 / 3) < 4 * (2.0 / 9 / Double(found.count)).squareRoot() + 1 / Double(size.x))
    }
}
