import GalleryColor
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Holds the default accent against that of every pixel, and pins the route that gives it.
struct AccentPromiseTests {
    let options = MeasureOptions(include: [.accent])
    /// In levels.
    let promise: Double = 32

    func expectPromise(_ bytes: [UInt8]) throws {
        let exact = try #require(try analyze(bytes, options).accent)
        let estimate = try GalleryAnalyzer(options: options).analyze(bytes: bytes).accent
        expectColor(estimate, near: exact.levels, within: promise)
    }

    /// How many patches each survey asks for beyond those of the mean, and what is needed after the last.
    func surveys(of bytes: [UInt8]) throws -> (patches: [Double], need: Need) {
        try withSource(bytes) { source in
            let decoder = try ImageFormat.open(source, limits: ImageLimits(pixels: 1 << 28)).decoder
            let gauge = AccentGauge(header: decoder.header, options: options, isExact: false)
            let pipeline = PixelPipeline(header: decoder.header)
            defer { pipeline.releaseMemory() }
            let surveyor = try #require(try decoder.makeSurveyor(for: pipeline))
            var patches: [Double] = []
            while let request = gauge.request {
                patches.append(request.leastPatches.rounded())
                try SurveyRound(gauges: [gauge], pipeline: pipeline).run(on: surveyor)
            }
            return (patches, gauge.need)
        }
    }

    /// A ramp of grays, which takes up a whole palette, with one of the inks wherever `ink` names one.
    func jpeg(isProgressive: Bool, inks: [[UInt8]] = [[200, 60, 60]], ink: @escaping (Int, Int) -> Int?)
        -> [UInt8]
    {
        let grays = (0..<150).map { [UInt8](repeating: UInt8(50 + $0), count: 3) }
        let pattern = Pattern(width: 1200, height: 864, colors: inks + grays) { x, y in
            ink(x, y) ?? inks.count + x / 8
        }
        return pattern.jpeg(JPEGFixture(quality: 95, sampling: (1, 1), isProgressive: isProgressive))
    }

    @Test(arguments: [false, true]) func specksThatBlockMeansHideTakeMorePatches(isProgressive: Bool) throws {
        let bytes = jpeg(isProgressive: isProgressive) { x, y in x % 13 < 2 && y % 13 < 2 ? 0 : nil }
        try expectPromise(bytes)
        #expect(try surveys(of: bytes).patches == [0, 1037])
    }

    @Test(arguments: [false, true]) func aClearSubjectTakesOnlyTheSurveyOfTheMean(isProgressive: Bool) throws
    {
        let bytes = jpeg(isProgressive: isProgressive) { x, y in x < 500 && y < 300 ? 0 : nil }
        try expectPromise(bytes)
        let (patches, need) = try surveys(of: bytes)
        #expect(patches == [0])
        #expect(need == .nothing)
    }

    /// The two reds differ only in luma, and their block means are one clear winner that the picture does not have.
    @Test(arguments: [false, true]) func hatchingDoesNotPassForItsMean(isProgressive: Bool) throws {
        let bytes = jpeg(isProgressive: isProgressive, inks: [[140, 30, 30], [230, 120, 120]]) { x, y in
            x < 96 ? y / 2 % 2 : nil
        }
        try expectPromise(bytes)
    }

    /// The green is duller than the blue, and has just so much more area that their votes are nearly equal.
    @Test(arguments: [false, true]) func aTieTakesEveryPixel(isProgressive: Bool) throws {
        let bytes = jpeg(isProgressive: isProgressive, inks: [[0, 0, 255], [0, 160, 0]]) { x, _ in
            x < 64 ? 0 : x < 64 + 216 ? 1 : nil
        }
        try expectPromise(bytes)
        #expect(try surveys(of: bytes).need == .everyPixel)
    }

    @Test(arguments: [14, 15, 16, 100]) func aSampledPassKeepsThePromise(specksInAThousand: Int) throws {
        var random = SeededRandom(specksInAThousand)
        let picture = Picture(1200, 864) { _, _ in
            random.int(1...1000) <= specksInAThousand ? [255, 0, 0, 255] : [9, 9, 9, 255]
        }
        try expectPromise(picture.png())
    }

    @Test(arguments: 1...5) func specksWithJustAboutEnoughShareToWin(seed: Int) throws {
        var random = SeededRandom(seed)
        let picture = Picture(400, 300) { _, _ in
            random.int(1...1000) <= 15 ? [255, 0, 0, 255] : [9, 9, 9, 255]
        }
        try expectPromise(picture.png())
    }
}
