import Foundation
import GalleryColor
import GalleryImaging
import Testing

extension Picture {
    func measureAll(_ options: MeasureOptions = MeasureOptions(include: Extra.all)) throws -> ColorMeasurement
    {
        try samples(4).withUnsafeBytes {
            try PixelBuffer(bytes: $0, width: width, height: height, layout: .rgba).measure(options)
        }
    }
}

struct ExtraTests {
    func largestDifference(_ first: [UInt8], _ second: [UInt8]) -> Int {
        first.count == second.count ? zip(first, second).map { abs(Int($0) - Int($1)) }.max() ?? 0 : 255
    }

    @Test(.needsReferenceHashes) func hashesAgreeWithTheirReferences() throws {
        var random = SeededRandom(1)
        let pictures: [Picture] = (0..<24).map { seed in
            let corners = Picture.noise(3, 3, seed: seed, isOpaque: seed % 3 > 0)
            let width = random.int(4...100)
            let height = random.int(4...60)
            return Picture(width, height) { x, y in corners[3 * x / width, 3 * y / height] }
        }
        for (picture, reference) in zip(pictures, try ReferenceHashes.of(pictures)) {
            let found = try picture.measureAll()
            #expect(found.thumbHash?.description == reference.thumbHash)
            if picture.coverage == 1 { #expect(found.blurHash?.description == reference.blurHash) }
            // The reference decoders truncate and ours round, so samples may differ by 1.
            let thumb = try ThumbHash(base64: reference.thumbHash).picture()
            #expect(largestDifference(thumb.bytes, reference.thumbHashPixels) <= 1)
            let blur = try BlurHash(reference.blurHash).picture(width: 8, height: 6)
            #expect(largestDifference(blur.bytes, reference.blurHashPixels) <= 1)
        }
    }

    @Test func hashesGiveBackAColor() throws {
        let picture = Picture.photo(64, 48)
        let found = try picture.measureAll()
        // The tolerance is half a quantization step of brightness, plus half a step of each color channel.
        expectColor(found.thumbHash?.color, near: picture.mean(), within: 6)
        expectColor(
            found.blurHash?.color, near: ProfileFixture.levels(picture.mean(of: ProfileFixture.linear)),
            within: 0.5)
    }

    @Test func aMalformedHashIsAnErrorAndNeverATrap() throws {
        let found = try Picture.photo(20, 30).measureAll()
        var random = SeededRandom(2)
        var refusals = 0
        for _ in 0..<300 {
            var thumb = Array(found.thumbHash!.bytes.prefix(random.pick([99, 99, random.int(0...20)])))
            var blur = Array(
                ascii(found.blurHash!.description).prefix(random.pick([99, 99, random.int(0...27)])))
            if !thumb.isEmpty { thumb[random.int(0...min(5, thumb.count - 1))] = random.bytes(1)[0] }
            if !blur.isEmpty { blur[random.int(0...blur.count - 1)] = UInt8(random.int(32...127)) }
            let side = random.pick([.min, 0, 3])
            let pictures = [
                try? ThumbHash(bytes: thumb).picture(longerSide: side),
                try? BlurHash(String(decoding: blur, as: UTF8.self)).picture(width: side, height: 2),
            ]
            refusals += pictures.count { $0 == nil }
            for case let picture? in pictures {
                #expect(picture.bytes.count == 4 * picture.width * picture.height)
            }
        }
        #expect((100..<500).contains(refusals))
        for text in ["", "=", "é", "AAAA"] {
            #expect(throws: HashError.self) { try ThumbHash(base64: text) }
            #expect(throws: HashError.self) { try BlurHash(text) }
        }
    }

    @Test func ambientCellsAreAreaMeansOverTheBackdrop() throws {
        let ambient = try #require(try Picture.quarters(302, 150).measureAll().ambient)
        #expect(ambient.colors[0].hex == "#dc1e1e")
        #expect(ambient.colors[8].hex == "#f0f0f0")
        expectColor(ambient.colors[1], near: [125, 125, 30])
        let logo = Picture(30, 30) { x, _ in [200, 0, 0, x < 10 ? 255 : 0] }
        #expect(try logo.measureAll().ambient?.colors[2].hex == "#c80000")
        #expect(
            try logo.measureAll(MeasureOptions(backdrop: .white, include: [.ambient])).ambient?.colors[2]
                == .white)
        #expect(try Picture.flat(1, 2, 3, alpha: 0).measureAll().extras == ExtraValues())
    }

    @Test(arguments: [(300, 200, true), (100, 100, false), (3, 400, true), (1, 1, false)])
    func aPlaceholderIsASmallPNGOfThePicture(width: Int, height: Int, isOpaque: Bool) throws {
        let picture = Picture.noise(width, height, seed: 1, isOpaque: isOpaque)
        let url = try #require(try picture.measureAll().placeholder)
        let record = try analyze(Array(try #require(Data(base64Encoded: String(url.dropFirst(22))))))
        #expect(url.count < 1000)
        #expect(record.format == "png")
        #expect(abs(record.coverage! - picture.coverage) < 0.01)
        expectColor(record.color, near: picture.mean(), within: 1)
    }

    @Test func theAccentIsAVividSubjectButNeverASpeck() throws {
        func accent(
            ground: Picture.Pixel, subjectRows: Int, _ options: MeasureOptions = .init(include: [.accent])
        ) throws -> String? {
            try Picture(10, 200) { _, y in y < subjectRows ? [220, 30, 30, 255] : ground }.measureAll(options)
                .accent?.hex
        }
        #expect(try accent(ground: [110, 120, 100, 255], subjectRows: 16) == "#dc1e1e")
        #expect(try accent(ground: [110, 120, 100, 255], subjectRows: 1) == "#6e7864")
        #expect(try accent(ground: [90, 90, 90, 255], subjectRows: 1) == "#5a5a5a")
        #expect(
            try accent(
                ground: [90, 90, 90, 255], subjectRows: 99, .init(region: .bottom, include: [.accent]))
                == "#5a5a5a")
        let withoutRed = MeasureOptions(ignored: [IgnoredColor(color("#dc1e1e"))], include: [.accent])
        #expect(try accent(ground: [90, 90, 90, 255], subjectRows: 99, withoutRed) == "#5a5a5a")
    }

    /// The reference BlurHash encoder is 9 levels off on such a strip.
    /// A ThumbHash stores its mean in steps of 4 to 8 levels.
    @Test(arguments: [(1920, 1), (1920, 24), (24, 1920), (1920, 90), (1500, 500)])
    func aFlatStripsHashesAreFlat(width: Int, height: Int) throws {
        let strip = Picture(width, height) { _, _ in [220, 120, 40, 255] }
        let record = try analyze(strip.png(), MeasureOptions(include: [.blurHash, .thumbHash]))
        for picture in [try #require(record.blurHash).picture(), try #require(record.thumbHash).picture()] {
            for (x, y) in [(0, 0), (31, 0), (0, 31), (16, 16), (31, 31)] {
                expectColor(picture.color(x: x, y: y), near: [220, 120, 40], within: 5)
            }
        }
    }

    @Test func aStripsHashesKeepWhatLiesAcrossIt() throws {
        let strip = Picture(1920, 24) { _, y in y < 12 ? [255, 255, 255, 255] : [0, 0, 0, 255] }
        let blurred = try #require(analyze(strip.png(), MeasureOptions(include: [.blurHash])).blurHash)
            .picture()
        #expect(blurred.color(x: 16, y: 2).levels.x > 230)
        #expect(blurred.color(x: 16, y: 29).levels.x < 60)
    }
}
