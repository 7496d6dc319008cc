import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

/// Chunks that libpng alone would misread.
struct PNGChunkTests {
    let green: Levels = [52, 216, 120]

    @Test func transparencyMayComeBeforeThePalette() throws {
        let palette = ("PLTE", [UInt8]([228, 37, 146, 52, 216, 120]))
        let direct = Picture(30, 4) { x, _ in x < 20 ? [228, 37, 146, 255] : [52, 216, 120, 255] }
        let indexed = PNGFixture(
            width: 3, height: 1, type: .palette, samples: [0, 0, 1], chunks: [("tRNS", [0]), palette])
        for bytes in [direct.png(("tRNS", [0, 228, 0, 37, 0, 146]), palette), indexed.bytes] {
            for isExact in [false, true] {
                let record = try GalleryAnalyzer(exact: isExact).analyze(bytes: bytes)
                expectColor(record.color, near: green)
                #expect(record.coverage == 0.3333)
            }
        }
    }

    /// A white default image, then a green first frame on a quarter of the canvas, then a black frame.
    func animation(frameX: Int = 16) -> [UInt8] {
        func frame(_ picture: Picture, x: Int) -> [UInt8] {
            let control = join([0, 16, 16, x, 0].flatMap { bigEndian($0) }, [0, 1, 0, 10, 0, 0])
            let data = PNGFixture.deflate(picture.pngFixture.scanlines)
            return join(
                PNGFixture.chunk("fcTL", control), PNGFixture.chunk("fdAT", bigEndian(1) + data.prefix(9)),
                PNGFixture.chunk("fdAT", bigEndian(2) + data.dropFirst(9)))
        }
        let still = Picture.flat(255, 255, 255, size: 32).png(("acTL", bigEndian(2) + bigEndian(0)))
        return join(
            still.dropLast(12), frame(.flat(52, 216, 120), x: frameX), frame(.flat(0, 0, 0), x: 0),
            Array(still.suffix(12)))
    }

    @Test func aDefaultImageThatIsNoFrameIsNotShown() throws {
        let record = try GalleryAnalyzer().analyze(bytes: animation())
        expectColor(record.color, near: green)
        #expect(record.coverage == 0.25)
        #expect(record.width == 32)
        #expect(record.status == .ok)
        expectRefusal(animation(frameX: 17), .corrupt, saying: "canvas")
    }

    @Test func aCutOrDamagedAnimationNeverShowsItsDefaultImage() {
        let bytes = animation()
        // Bits are flipped only from this offset on, since an earlier flip could make the file a still.
        let control = bytes.indices.first { bytes[$0...].starts(with: ascii("fcTL")) }! + 4
        var answers = 0
        for place in 33..<bytes.count {
            var flipped = bytes
            flipped[place] ^= 4
            for file in [Array(bytes.prefix(place))] + (place >= control ? [flipped] : []) {
                guard let record = try? analyze(file) else { continue }
                expectColor(record.color, near: green, "at \(place)")
                answers += 1
            }
        }
        #expect(answers > 0)
    }

    @Test(arguments: [[2, 2, 0, 1], [1, 2, 0, 1], [99, 13, 0, 1], [1, 13, 1, 1]] as [[UInt8]])
    func unusableCodesGiveWayToTheProfile(codes: [UInt8]) throws {
        let record = try analyze(
            Picture.flat(190, 90, 60).png(("cICP", codes), ProfileFixture.pngChunk(ProfileFixture.displayP3)))
        expectColor(record.color, near: ProfileFixture.srgb(fromP3: [190, 90, 60]), within: 0.6)
        #expect(record.warnings == [])
    }

    @Test func gammaBesideChromaticitiesIsAPurePower() throws {
        let points = [31_270, 32_900, 64_000, 33_000, 30_000, 60_000, 15_000, 6000].flatMap { bigEndian($0) }
        let gamma = ("gAMA", bigEndian(45_455))
        let picture = Picture.flat(20, 30, 12)
        let light = Levels([20.0, 30, 12].map { Math.power($0 / 255, 2.2) })
        expectColor(
            try analyze(picture.png(gamma, ("cHRM", points))).color, near: ProfileFixture.levels(light),
            within: 0.6)
        expectColor(try analyze(picture.png(gamma)).color, near: [20, 30, 12])
    }

    @Test(
        arguments: [
            ("LCD2100", false), ("ASUS PQ321", false), ("Stylus Photo 2100", false),
            ("ITUR_2100_PQ_FULL", true),
            ("Rec. 2100", true), ("Rec2020 Gamut with HLG Transfer", true), ("PQ", true),
        ])
    func onlyAnHDRProfilesNameWarns(name: String, isHighRange: Bool) throws {
        let old = join(ascii("desc"), bigEndian(0), bigEndian(name.count + 1), ascii(name), [0])
        let new = join(
            ascii("mluc"), bigEndian(0), bigEndian(1), bigEndian(12), ascii("enUS"),
            bigEndian(2 * name.count),
            bigEndian(28), ascii(name).flatMap { [0, $0] })
        for tag in [old, new] {
            let profile = ProfileFixture.pngChunk(ProfileFixture.power(2, tags: [("desc", tag)]))
            #expect(try analyze(Picture.flat(9, 9, 9).png(profile)).warnings.count == (isHighRange ? 1 : 0))
        }
    }
}
