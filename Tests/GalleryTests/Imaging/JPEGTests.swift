import GalleryColor
import GalleryImaging
import Testing

struct JPEGTests {
    /// Grainy red above grainy blue, so that half of the file is about half of the rows.
    let redOverBlue: Picture = {
        let noise = Picture.noise(96, 192, seed: 1)
        return Picture(96, 192) { x, y in
            Picture.Pixel(repeating: noise[x, y].x & 15) &+ (y < 160 ? [200, 30, 30, 0] : [30, 30, 200, 0])
                | [0, 0, 0, 255]
        }
    }()

    @Test(arguments: [JPEGFixture.Space.gray, .ycc, .rgb], [false, true])
    func matchesLibjpeg(space: JPEGFixture.Space, isProgressive: Bool) throws {
        let bytes = JPEGFixture(space: space, isProgressive: isProgressive).encode(.photo(53, 37))
        let record = try analyze(bytes)
        expectColor(record.color, near: JPEGFixture.decode(bytes).mean())
        #expect((record.status, record.width, record.height, record.format) == (.ok, 53, 37, "jpeg"))
    }

    @Test(arguments: [JPEGFixture.Space.cmyk, .ycck]) func multipliesInksWithoutAProfile(
        space: JPEGFixture.Space
    ) throws {
        let bytes = JPEGFixture(space: space, quality: 100).encode(.flat(250, 100, 50, alpha: 204))
        expectColor(try analyze(bytes).color, near: [200, 80, 40], within: 1)
    }

    @Test func cutFileHasNoGrayFill() throws {
        let baseline = redOverBlue.jpeg
        let half = Array(baseline.prefix(baseline.count / 2))
        let progressive = JPEGFixture(quality: 100, isProgressive: true).encode(redOverBlue)
        let scans = progressive.offsets(ofMarker: 0xda)
        let restarts = JPEGFixture(restartInterval: 3).encode(redOverBlue)
        let files = [
            half, half + [0xff, 0xd9], half + Array(repeating: 0, count: half.count),
            Array(restarts.prefix(restarts.count / 2)),
            Array(progressive.prefix((2 * scans[0] + scans[1]) / 3)),
        ]
        for (index, bytes) in files.enumerated() {
            let record = try analyze(bytes)
            #expect(record.status == .partial, "\(index)")
            #expect(record.warnings.count == 1, "\(index)")
            expectColor(record.color, near: [207.5, 37.5, 37.5], within: 1.5, "\(index)")
        }
    }

    @Test func progressiveFileCutLaterKeepsEveryRow() throws {
        let bytes = JPEGFixture(isProgressive: true).encode(redOverBlue)
        let scan = bytes.offsets(ofMarker: 0xda)[3]
        for end in [scan, scan + 5, scan + 40, bytes.count - 30] {
            let record = try analyze(Array(bytes.prefix(end)))
            #expect(record.status == .partial)
            expectColor(record.color, near: redOverBlue.mean(), within: 1.5)
        }
    }

    /// The height is not a whole number of MCUs, so counting the rows of a finished scan gives too many.
    @Test(arguments: [false, true], [false, true]) func aCutAnywhereGivesTheColorOrAnError(
        isArithmetic: Bool, isProgressive: Bool
    ) throws {
        var fixture = JPEGFixture(quality: 100, isProgressive: isProgressive)
        fixture.isArithmetic = isArithmetic
        // The grain gives every row some bytes of its own.
        let bytes = fixture.encode(
            Picture(20, 43) { x, y in (x + y) % 2 == 0 ? [202, 42, 92, 255] : [198, 38, 88, 255] })
        var partials = 0
        for end in bytes.offsets(ofMarker: 0xda)[0]..<bytes.count {
            guard let record = try? analyze(Array(bytes.prefix(end))) else { continue }
            expectColor(record.color, near: [200, 40, 90], within: 1.5, "cut at \(end) of \(bytes.count)")
            partials += record.status == .partial ? 1 : 0
        }
        #expect(partials > 0)
    }

    @Test(arguments: [false, true]) func quirksAreHarmless(isProgressive: Bool) throws {
        let bytes = JPEGFixture(isProgressive: isProgressive).encode(.photo(48, 48))
        let tables = bytes.offsets(ofMarker: 0xdb)[0]
        let quirks: [[UInt8]] = [
            bytes.dropLast(2), bytes + ascii("trailing video") + Picture.flat(0, 0, 0).jpeg,
            join(Array(bytes[..<tables]), ascii("stray"), Array(bytes[tables...])),
            join(bytes.dropLast(2), Array(repeating: 0, count: 500), [0xff, 0xd9]),
            join(bytes.dropLast(2), ascii("junk"), [0xff, 0xd9]),
        ]
        for quirk in quirks { #expect(try analyze(quirk) == analyze(bytes)) }
    }

    @Test(arguments: [false, true]) func strayBytesAndTrailersGiveTheColorAndAWarning(isProgressive: Bool)
        throws
    {
        var random = SeededRandom(5)
        let stray = random.bytes(200).map { $0 & 0x7f }
        let bytes = JPEGFixture(isProgressive: isProgressive, restartInterval: 3).encode(.photo(96, 96))
        let restart = bytes.offsets(ofMarker: 0xd1)[0]
        let files = [
            join(bytes.dropLast(2), stray, [0xff, 0xfe, 0, 4, 1, 2, 0xff, 0xd9]),
            join(Array(bytes[..<restart]), stray, Array(bytes[restart...])),
            join(bytes.dropLast(2), stray, [0xff, 0x31], random.bytes(9000), ascii("SEFT")),
        ]
        for (index, file) in files.enumerated() {
            let record = try analyze(file)
            #expect(record.status == .ok, "\(index)")
            #expect(record.warnings.map(\.message).joined().contains("stray bytes"), "\(index)")
            expectColor(record.color, near: JPEGFixture.decode(bytes).mean(), "\(index)")
        }
    }

    @Test func inksAreInvertedWithoutAdobesMarker() throws {
        var bytes = JPEGFixture(space: .cmyk, quality: 100).encode(.flat(250, 100, 50, alpha: 204))
        let marker = bytes.offsets(ofMarker: 0xee)[0]
        bytes.removeSubrange(marker..<marker + 16)
        expectColor(try analyze(bytes).color, near: [200, 80, 40], within: 1)
    }

    @Test func damageIsAnError() {
        var lostInterval = JPEGFixture(restartInterval: 3).encode(redOverBlue)
        lostInterval.removeSubrange(
            lostInterval.offsets(ofMarker: 0xd2)[0]..<lostInterval.offsets(ofMarker: 0xd5)[0])
        expectRefusal(lostInterval, .corrupt, saying: "damaged")
        expectRefusal(Array(redOverBlue.jpeg.prefix(300)), .truncated, saying: "cut short")
    }

    @Test(arguments: [(4, 12, "12-bit"), (1, 0xc3, "lossless"), (6, 0, "DNL")])
    func namesTheKindsThatItCannotRead(offset: Int, value: UInt8, name: String) {
        var bytes = Picture.flat(1, 2, 3).jpeg
        bytes[bytes.offsets(ofMarker: 0xc0)[0] + offset] = value
        expectRefusal(bytes, .unsupported, saying: name)
    }
}
