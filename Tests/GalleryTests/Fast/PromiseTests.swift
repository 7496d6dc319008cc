import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Compares the default mode with the reference library's full decode, on pictures made to fool a survey.
struct PromiseTests {
    /// Returns whether a survey gave the answer. It fails if none was tried, since that would prove nothing.
    @discardableResult
    func expectPromise(_ bytes: [UInt8], within levels: Double, _ note: String, mayGiveUp: Bool = false)
        throws -> Bool
    {
        let exact = try #require(try analyze(bytes).color)
        let analysis = GalleryAnalyzer().analysis(of: .bytes(bytes))
        expectColor(analysis.record.color, near: exact.levels, within: levels, note)
        #expect(analysis.route.steps.first?.reader == .survey)
        if !mayGiveUp { #expect(analysis.route.served == [.survey], "\(note): \(analysis.route)") }
        return analysis.route.served == [.survey]
    }

    @Test func scanLinesDotsAndMeshes() throws {
        let kinds: [(String, (Int, Int) -> Bool)] = [
            ("lines", { $1 % 2 == 0 }), ("dots", { $0 % 2 == 0 && $1 % 2 == 0 }),
            ("mesh", { $0 % 4 == 0 || $1 % 4 == 0 }),
        ]
        for (name, isInk) in kinds {
            let pattern = Pattern(width: 1024, height: 608, colors: [[0, 0, 0], [56, 128, 115]]) {
                isInk($0, $1) ? 1 : 0
            }
            try expectPromise(pattern.jpeg(JPEGFixture(quality: 95, isProgressive: true)), within: 2, name)
        }
    }

    @Test(arguments: [false, true]) func aNarrowPictureWithABorder(isProgressive: Bool) throws {
        let pattern = Pattern(width: 4000, height: 152, colors: [[150, 110, 70], [40, 60, 220]]) {
            $1 % 151 == 0 ? 1 : 0
        }
        try expectPromise(pattern.jpeg(JPEGFixture(isProgressive: isProgressive)), within: 1, "")
    }

    @Test(.needs(.webP, tools: "cwebp")) func coarseWebP() throws {
        let gingham = Pattern(
            width: 1920, height: 1080, colors: [[255, 255, 255], [255, 128, 128], [255, 0, 0]]
        ) {
            $0 / 4 % 2 + $1 / 4 % 2
        }
        let checks = Pattern(
            width: 1920, height: 1080, colors: [[255, 0, 0], [0, 0, 0], [255, 255, 0], [0, 0, 255]]
        ) {
            ($0 / 8 * 7 + $1 / 8 * 5 + $0 / 24) % 4
        }
        for quality in [0, 10] {
            for pattern in [gingham, checks] {
                try expectPromise(pattern.webP(quality: quality), within: 2, "q\(quality)")
            }
        }
    }

    /// `tools/check accuracy` runs the same search on many more patterns.
    @Test func seededPatterns() throws {
        var random = SeededRandom(11)
        var surveyed = 0
        for round in 0..<12 {
            let period = random.pick([2, 3, 4, 8])
            let thickness = random.int(1...period - 1)
            let colors = (0..<3).map { _ in
                (0..<3).map { _ in UInt8(random.pick([0, 255, random.int(0...255)])) }
            }
            let pattern = Pattern(width: random.int(1024...1060), height: 600, colors: colors, period: 24) {
                x, y in
                (x % period < thickness ? 1 : 0) + (y % period < thickness ? round % 2 : 0)
            }
            let fixture = JPEGFixture(
                quality: random.pick([20, 60, 85, 98]), sampling: random.pick([(1, 1), (2, 1), (2, 2)]),
                isProgressive: round % 4 > 0)
            if try expectPromise(pattern.jpeg(fixture), within: 2, "round \(round)", mayGiveUp: true) {
                surveyed += 1
            }
        }
        #expect(surveyed > 6)
    }

    @Test func theRouteSaysWhichReaderServedAndWhyAnotherGaveUp() throws {
        var interlaced = Picture.flat(1, 2, 3).pngFixture
        #expect(route(of: interlaced.bytes) == [.fast])
        interlaced.isInterlaced = true
        #expect(route(of: interlaced.bytes) == [.reference])
        let run = try Run("analyze @a.png --explain", in: Folder(["a.png": interlaced.bytes]))
        #expect(
            run.errors
                == "gallerybg: @a.png: fast reader gave up (it is not a plain 8-bit picture), then full decode\n"
        )
    }

    @Test(.needs(.sqlite)) func aPageFillsTheCacheThatAnalyzeReads() throws {
        let folder = try Folder(["a.png": Picture.flat(1, 2, 3).png()])
        #expect(try Run("preview @a.png -o - --cache @c.db", in: folder).status == 0)
        #expect(
            try Run("analyze @a.png --explain --cache @c.db", in: folder).errors
                == "gallerybg: @a.png: cache\n")
    }
}
