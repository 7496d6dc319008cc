import GalleryColor
import Testing

extension Picture {
    func measure(_ options: MeasureOptions = MeasureOptions()) throws -> ColorMeasurement {
        try samples(4).withUnsafeBytes {
            try PixelBuffer(bytes: $0, width: width, height: height, layout: .rgba).measure(options)
        }
    }
}

struct PixelBufferTests {
    @Test(arguments: [(ColorMethod.mean, 127.5), (.rms, 180.31), (.linear, 187.52)])
    func halfBlackHalfWhite(method: ColorMethod, level: Double) throws {
        let picture = Picture(2, 1) { x, _ in x == 0 ? [0, 0, 0, 255] : [255, 255, 255, 255] }
        expectColor(try picture.measure(MeasureOptions(method: method)).color, near: Levels(repeating: level))
    }

    @Test func everyMethodWeighsByAlpha() throws {
        let picture = Picture.noise(37, 11, seed: 1, isOpaque: false)
        expectColor(try picture.measure().color, near: picture.mean(), within: 1e-9)
        expectColor(
            try picture.measure(MeasureOptions(method: .rms)).color,
            near: picture.mean { $0 * $0 }.squareRoot(), within: 1e-9)
        expectColor(
            try picture.measure(MeasureOptions(method: .linear)).color,
            near: ProfileFixture.levels(picture.mean(of: ProfileFixture.linear)), within: 1e-9)
        #expect(abs(try picture.measure().coverage - picture.coverage) < 1e-12)
        #expect(try Picture.flat(9, 9, 9, alpha: 0).measure().color == nil)
    }

    @Test func readsEveryLayoutWithPadding() throws {
        func measure(_ pixel: [UInt8], _ layout: PixelBuffer.Layout, _ alpha: PixelBuffer.Alpha = .straight)
            throws -> String?
        {
            try join(pixel, [7, 7, 7], pixel).withUnsafeBytes {
                try PixelBuffer(
                    bytes: $0, width: 1, height: 2, bytesPerRow: pixel.count + 3, layout: layout, alpha: alpha
                ).measure().color?.hex
            }
        }
        #expect(try measure([0x40], .gray) == "#404040")
        #expect(try measure([1, 2, 3], .rgb) == "#010203")
        #expect(try measure([1, 2, 3, 9], .bgra) == "#030201")
        #expect(try measure([1, 2, 3, 0], .rgba, .ignored) == "#010203")
        #expect(try measure([51, 17, 0, 51], .bgra, .premultiplied) == "#0055ff")
    }

    @Test(arguments: [
        (3, 2, 12), (2, 2, 7), (-1, 1, 8), (1, -1, 8), (Int.max, 2, 8), (1, Int.max, 8), (1, 2, Int.max),
    ])
    func refusesSizesThatDoNotFit(width: Int, height: Int, stride: Int) {
        #expect(throws: PixelBuffer.GeometryError.self) {
            try [UInt8](repeating: 0, count: 16).withUnsafeBytes {
                _ = try PixelBuffer(
                    bytes: $0, width: width, height: height, bytesPerRow: stride, layout: .rgba)
            }
        }
    }

    @Test(arguments: [1, 3, 4]) func vectorSumsEqualScalarSums(channels: Int) {
        var random = SeededRandom(channels)
        for count in [0, 1, 11, 12, 16, 48, 49, 500, 13_000] {
            var nearlyWhite = [UInt8](repeating: 255, count: count * channels)
            if count > 0 { nearlyWhite[nearlyWhite.count / 2 | (channels == 4 ? 3 : 0)] = 254 }
            for bytes in [random.bytes(count * channels), nearlyWhite] {
                (bytes + [0]).withUnsafeBufferPointer {
                    let run = PixelRun(start: $0.baseAddress!, count: count, channels: channels)
                    #expect(run.weightedSums == run.scalarSums)
                }
            }
        }
    }
}
