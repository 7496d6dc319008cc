import GalleryColor
import GalleryImaging
import Testing

/// An animation that is truncated after its first frame has that frame's color, but is reported as partial.
struct AnimationTests {
    private func expectPartial(_ whole: [UInt8], from firstFrameEnd: Int, sparing trailer: Int) throws {
        let color = try analyze(whole).color
        #expect(try analyze(whole).status == .ok)
        #expect(try analyze(whole).metadata.isAnimated)
        #expect(try analyze(Array(whole.dropLast(trailer))).status == .ok)
        for size in firstFrameEnd..<whole.count - trailer {
            let record = try analyze(Array(whole.prefix(size)))
            #expect(record.status == .partial, "\(size) of \(whole.count) bytes")
            #expect(record.color == color)
        }
        let unwritten = whole.prefix(firstFrameEnd) + repeatElement(0, count: whole.count - firstFrameEnd)
        #expect(try analyze(Array(unwritten)).status == .partial)
    }

    @Test(.needs(.gif)) func gif() throws {
        let loop = [0x21, 0xff, 11] + ascii("NETSCAPE2.0") + [3, 1, 0, 0, 0]
        let frame = GIFFixture.frame([0, 1], width: 2)
        let whole = GIFFixture.file(2, 1, palette: [9, 0, 0, 0, 9, 0], loop, frame, frame)
        try expectPartial(whole, from: whole.count - 1 - frame.count, sparing: 1)
    }

    @Test func png() throws {
        func control(_ number: Int) -> [UInt8] {
            join(bigEndian(number), bigEndian(4), bigEndian(4), Array(repeating: 0, count: 14))
        }
        var fixture = Picture.flat(9, 0, 0, size: 4).pngFixture
        fixture.chunks = [("acTL", bigEndian(2) + bigEndian(0)), ("fcTL", control(0))]
        let end = PNGFixture.chunk("IEND", [])
        let first = Array(fixture.bytes.dropLast(end.count))
        let data = bigEndian(2) + PNGFixture.deflate(fixture.scanlines)
        let whole = join(first, PNGFixture.chunk("fcTL", control(1)), PNGFixture.chunk("fdAT", data), end)
        try expectPartial(whole, from: first.count, sparing: end.count)
    }

    @Test(.needs(.webP, tools: "cwebp")) func webP() throws {
        let frame = try WebPFixture.frame(.flat(9, 0, 0), x: 0, y: 0)
        let whole = WebPFixture.file(16, 16, frame, frame)

        try expectPartial(whole, from: whole.count - frame.count, sparing: 0)
    }

    @Test(.needs(.jpegXL, tools: "cjxl"), arguments: [0, 1]) func jpegXL(hasContainer: Int) throws {
        var random = SeededRandom(1)
        let pause: [UInt8] = [0x21, 0xf9, 4, 0, 10, 0, 0, 0]
        let frames = (0..<3).flatMap { _ in
            pause + GIFFixture.frame(random.bytes(900).map { Int($0 & 1) }, width: 30)
        }
        let gif = GIFFixture.file(30, 30, palette: [200, 0, 0, 0, 200, 0], frames)
        let whole = try Tool.convert(["a.gif": gif], "cjxl --container=\(hasContainer) a.gif a.jxl")
        #expect(try analyze(whole).status == .ok)
        #expect(try analyze(Array(whole.prefix(whole.count * 3 / 5))).status == .partial)
    }
}
