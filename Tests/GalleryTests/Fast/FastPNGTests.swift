import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct FastPNGTests {
    /// Every pixel that `deliver` puts out, as RGBA.
    func pixels(_ bytes: [UInt8], deliver: (ByteSource, PixelPipeline) throws -> Void) throws -> [Int] {
        var values: [Int] = []
        let header = try withSource(bytes) {
            try PNGStructure(source: $0, limits: ImageLimits(pixels: .max)).header
        }
        let pipeline = PixelPipeline(header: header) { run, _ in
            run.forEachPixel { values.append($0 << 24 | $1 << 16 | $2 << 8 | $3) }
        }
        try withSource(bytes) { try deliver($0, pipeline) }
        return values
    }

    func fast(_ bytes: [UInt8], kernels: Kernels = .fastest, usesISAL: Bool) throws -> [Int] {
        try pixels(bytes) { source, pipeline in
            let structure = try PNGStructure(source: source, limits: ImageLimits(pixels: .max))
            try PNGRowReader(source: source, structure: structure, kernels: kernels, usesISAL: usesISAL)
                .deliverRows(to: pipeline)
        }
    }

    func compareWithLibpng(kernels: Kernels, usesISAL: Bool) throws {
        var random = SeededRandom(1)
        for round in 0..<60 {
            let (type, width, height) = (
                PNGFixture.ColorType.allCases[round % 5], random.int(1...80), random.int(1...43)
            )
            // A narrow range of values makes ties common, which tests how the Paeth filter breaks them.
            let (base, spread) = (random.pick([0, 120, 250]), random.pick([5, 255]))
            let samples = (0..<width * height * type.channels).map { _ in
                (base + random.int(0...spread)) % 256
            }
            let kinds = random.pick([[0, 1, 2, 3, 4], [4], [1, 2, 4], [0, 2], [3]])
            let filters = (0..<height).map { _ in random.pick(kinds) }
            var fixture = PNGFixture(
                width: width, height: height, type: type, samples: samples, filter: { filters[$0] },
                dataChunkSize: random.pick([7, 500, 1 << 20]))
            if type == .palette {
                fixture.chunks = [("PLTE", random.bytes(600)), ("tRNS", random.bytes(100))]
            }
            let bytes = fixture.bytes
            let expected = try pixels(bytes) {
                _ = try PNGDecoder(source: $0, limits: ImageLimits(pixels: .max)).decode(into: $1)
            }
            #expect(try fast(bytes, kernels: kernels, usesISAL: usesISAL) == expected, "round \(round)")
        }
    }

    @Test(arguments: Kernels.allCases) func matchesLibpngThroughZlib(kernels: Kernels) throws {
        try compareWithLibpng(kernels: kernels, usesISAL: false)
    }

    @Test(.needs(.isal)) func matchesLibpngThroughISAL() throws {
        try #require(OptionalLibrary.isal.isAvailable)
        try compareWithLibpng(kernels: .fastest, usesISAL: true)
    }

    @Test func crossesStripsAndPieces() throws {
        let picture = Picture.noise(700, 130, seed: 2, isOpaque: false)
        var fixture = picture.pngFixture
        fixture.filter = { $0 % 50 == 0 ? 0 : 2 }
        let expected = picture.pixels.map { Int(unsafeBitCast($0, to: UInt32.self).bigEndian) }
        #expect(try fast(fixture.bytes, usesISAL: OptionalLibrary.isal.isAvailable) == expected)
    }

    @Test func leavesAnythingOddToLibpng() {
        let fixture = Picture.noise(20, 20, seed: 3).pngFixture
        var (badFilter, badChecksum, badStream) = (
            fixture, fixture.bytes, PNGFixture.deflate(fixture.scanlines)
        )
        badFilter.filter = { $0 == 9 ? 5 : 0 }
        badChecksum[badChecksum.count - 13] ^= 1
        badStream[badStream.count - 1] ^= 1
        let files = [
            badFilter.bytes, badChecksum, fixture.bytes(holding: badStream), fixture.bytes.dropLast(100),
            fixture.bytes(holding: PNGFixture.deflate(fixture.scanlines + [0])),
            fixture.bytes(holding: PNGFixture.deflate(fixture.scanlines.dropLast())),
        ]
        for usesISAL in Set([false, OptionalLibrary.isal.isAvailable]) {
            for bytes in files { #expect(throws: Doubt.self) { try fast(bytes, usesISAL: usesISAL) } }
        }
    }
}
