/// A large picture in a few colors. It is built a row at a time, which is quick even in a debug build.
struct Pattern {
    let width: Int
    let height: Int
    let colors: [[UInt8]]
    /// The rows repeat with this period, except for the first and the last row.
    var period = 16
    let index: (_ x: Int, _ y: Int) -> Int

    private func rows(_ pixel: (Int) -> [UInt8]) -> [[UInt8]] {
        func row(_ y: Int) -> [UInt8] { (0..<width).flatMap { pixel(index($0, y)) } }
        let cycle = (period..<2 * period).map(row)
        return (0..<height).map { $0 == 0 || $0 == height - 1 ? row($0) : cycle[$0 % period] }
    }

    func jpeg(_ fixture: JPEGFixture) -> [UInt8] {
        fixture.encode(samples: rows { colors[$0] }.reduce(into: [], +=), width: width, height: height)
    }

    var png: [UInt8] {
        let fixture = PNGFixture(
            width: width, height: height, type: .palette, samples: [],
            chunks: [("PLTE", colors.flatMap { $0 })])
        return fixture.bytes(
            holding: PNGFixture.deflate(rows { [UInt8($0)] }.reduce(into: []) { $0 += [0] + $1 }))
    }

    func webP(quality: Int) throws -> [UInt8] {
        try Tool.convert(["in.png": png], "cwebp -q \(quality) -m 0 in.png -o out.webp")
    }

    /// Muted grain, which the fast paths take for a photograph.
    static func grain(_ width: Int, _ height: Int) -> Pattern {
        let colors = (0..<200).map { (step: UInt8) -> [UInt8] in
            let red: UInt8 = 60 + step / 2
            let green: UInt8 = 150 - step / 3
            let blue: UInt8 = 90 + step / 4
            return [red, green, blue]
        }
        var random = SeededRandom(1)
        return Pattern(width: width, height: height, colors: colors) { x, _ in
            180 * x / width + random.int(0...19)
        }
    }
}
