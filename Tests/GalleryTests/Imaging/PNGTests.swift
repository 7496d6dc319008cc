import GalleryColor
import GalleryImaging
import Testing

struct PNGTests {
    @Test(arguments: PNGFixture.ColorType.allCases, [false, true])
    func readsEveryTypeAndDepth(type: PNGFixture.ColorType, isInterlaced: Bool) throws {
        var random = SeededRandom(Int(type.rawValue))
        for (depth, hasKey) in type.depths.flatMap({ [($0, false), ($0, true)] }) {
            let (width, height, maximum) = (random.int(2...19), random.int(2...19), 1 << depth - 1)
            let samples = (0..<width * height * type.channels).map { _ in random.int(0...maximum) }
            var fixture = PNGFixture(
                width: width, height: height, type: type, depth: depth, samples: samples,
                isInterlaced: isInterlaced, filter: { $0 % 5 })
            let (palette, alphas) = (random.bytes(3 << min(depth, 8)), random.bytes(hasKey ? 2 : 0))
            let key = hasKey && [.gray, .rgb].contains(type) ? Array(samples.prefix(type.channels)) : []
            if type == .palette { fixture.chunks = [("PLTE", palette)] + (hasKey ? [("tRNS", alphas)] : []) }
            if !key.isEmpty { fixture.chunks = [("tRNS", key.flatMap { bigEndian($0, 2) })] }
            let expected = Picture(width, height) { x, y in
                let values = Array(samples[((y * width + x) * type.channels)...].prefix(type.channels))
                let level = values.map { UInt8((Double($0) * 255 / Double(maximum)).rounded()) }
                let keyed: UInt8 = values == key ? 0 : 255
                return switch type {
                case .gray: [level[0], level[0], level[0], keyed]
                case .grayAlpha: [level[0], level[0], level[0], level[1]]
                case .rgb: [level[0], level[1], level[2], keyed]
                case .rgba: Picture.Pixel(level)
                case .palette:
                    Picture.Pixel(
                        palette[(3 * values[0])...].prefix(3) + [alphas.dropFirst(values[0]).first ?? 255])
                }
            }
            let record = try analyze(fixture.bytes)
            expectColor(record.color, near: expected.mean(), "depth \(depth), key \(hasKey)")
            #expect(abs(record.coverage! - expected.coverage) < 0.0001)
            #expect((record.width, record.height, record.format) == (width, height, "png"))
        }
    }

    @Test func noVisiblePixelIsEmpty() throws {
        let record = try analyze(Picture.flat(0, 255, 0, alpha: 0).png())
        #expect(record.status == .empty)
        #expect(record.color == nil)
    }

    @Test func cutFileGivesTheRowsThatAreThere() throws {
        let noise = Picture.noise(40, 60, seed: 1)
        let picture = Picture(40, 60) { x, y in
            noise[x, y] & [15, 15, 15, 255] | (y < 40 ? [0xe0, 0, 0, 0] : [0, 0, 0xe0, 0])
        }
        let record = try analyze(Array(picture.png().prefix(picture.png().count / 2)))
        #expect(record.status == .partial)
        #expect(record.warnings.count == 1)
        expectColor(record.color, near: [231.5, 7.5, 7.5], within: 0.5)
    }

    @Test(arguments: [4, 12, 16]) func missingTrailerIsHarmless(missing: Int) throws {
        let picture = Picture.noise(9, 9, seed: 2)
        let record = try analyze(picture.png().dropLast(missing))
        #expect(record.status == .ok)
        expectColor(record.color, near: picture.mean())
    }

    @Test func damageIsAnError() {
        let fixture = Picture.noise(9, 9, seed: 3).pngFixture
        var badChecksum = fixture.bytes
        badChecksum[badChecksum.count - 13] ^= 1

        expectRefusal(badChecksum, .corrupt, saying: "CRC")

        expectRefusal(
            fixture.bytes(holding: PNGFixture.deflate(fixture.scanlines.dropLast(40))), .corrupt,
            saying: "Not enough")
        expectRefusal(fixture.start, .truncated, saying: "cut short")
        expectRefusal(fixture.bytes.filter { $0 != 0x0d }, .corrupt, saying: "text mode")
    }
}
