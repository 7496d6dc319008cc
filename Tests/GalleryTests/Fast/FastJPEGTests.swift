import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct FastJPEGTests {
    let pipeline = PixelPipeline(header: ImageHeader(width: 0, height: 0))

    /// The sums of red, green and blue over an MCU's visible pixels.
    func sums(row: Int, column: Int, of blocks: some BlockStore, _ coding: JPEGCoding) -> Levels {
        let decoder = MCUDecoder(coding: coding)
        let run = pipeline.convert(decoder.pixels(row: row, column: column, of: blocks))
        let width = min(coding.width - column * coding.mcuWidth, coding.mcuWidth)
        let height = min(coding.height - row * coding.mcuHeight, coding.mcuHeight)
        let total = (0..<height).reduce(SIMD4<Int64>.zero) {
            $0 &+ run[$1 * coding.mcuWidth..<$1 * coding.mcuWidth + width].scalarSums
        }
        return withExtendedLifetime(decoder) {
            Levels(Double(total.x), Double(total.y), Double(total.z)) / 255
        }
    }

    func withCoding<Value>(_ bytes: [UInt8], _ body: (ByteSource, JPEGCoding) throws -> Value) throws -> Value
    {
        try withSource(bytes) { source in
            try body(
                source,
                JPEGCoding(
                    source: source,
                    structure: JPEGStructure(source: source, limits: ImageLimits(pixels: 1 << 22))))
        }
    }

    func baselineValues(_ bytes: [UInt8], kernels: Kernels = .fastest, pieceBytes: Int = 512) throws
        -> [Int16]
    {
        try withCoding(bytes) { source, coding in
            var blocks = try BaselineBlocks(
                source: source, coding: coding, kernels: kernels, pieceBytes: pieceBytes)
            var (values, row) = ([Int16](), 0)
            while !blocks.isFinished {
                try blocks.advance(keepingFrom: row)
                values += (row..<blocks.rowsRead).flatMap(blocks.values(inRow:))
                row = blocks.rowsRead
            }
            return values
        }
    }

    func progressiveValues(_ bytes: [UInt8]) throws -> [Int16] {
        try withCoding(bytes) { source, coding in
            let blocks = try ProgressiveBlocks(source: source, coding: coding)
            return withExtendedLifetime(blocks) { (0..<coding.rows).flatMap(blocks.values(inRow:)) }
        }
    }

    func randomFixture(_ random: inout SeededRandom) -> JPEGFixture {
        JPEGFixture(
            space: random.pick([.ycc, .ycc, .ycc, .gray]), quality: random.pick([5, 50, 85, 100]),
            sampling: random.pick([(1, 1), (2, 1), (2, 2), (1, 2), (4, 1)]),
            optimizes: random.int(0...1) == 1,
            restartInterval: random.pick([0, 0, 1, 7, 60]))
    }

    @Test func readsTheSameDCValuesAsLibjpeg() throws {
        var random = SeededRandom(1)
        for seed in 0..<40 {
            var fixture = randomFixture(&random)
            let (width, height) = (random.int(1...170), random.int(1...110))
            let picture =
                seed % 4 == 0
                ? Picture.noise(width, height, seed: seed)
                : (seed % 4 == 1 ? .quarters(width, height) : .photo(width, height))
            let bytes = fixture.encode(picture)
            let expected = JPEGFixture.dcValues(bytes)
            for kernels in Kernels.allCases {
                #expect(
                    try baselineValues(bytes, kernels: kernels, pieceBytes: random.pick([64, 4096, 1 << 17]))
                        == expected, "\(fixture)")
            }
            fixture.isProgressive = true
            let progressive = fixture.encode(picture)
            #expect(try progressiveValues(progressive) == JPEGFixture.dcValues(progressive), "\(fixture)")
        }
    }

    @Test func readsDCScansThatHoldOneComponent() throws {
        for (sampling, interval) in [((2, 2), 0), ((2, 1), 5), ((1, 1), 3), ((4, 1), 0)] {
            var fixture = JPEGFixture(sampling: sampling, isProgressive: true, restartInterval: interval)
            fixture.separatesComponents = true
            let bytes = fixture.encode(.photo(71, 39))
            #expect(try progressiveValues(bytes) == JPEGFixture.dcValues(bytes), "\(fixture)")
        }
    }

    @Test(arguments: [(1, 1), (2, 1), (2, 2), (1, 2), (4, 1)]) func decodesMCUsAsLibjpegDoes(
        across: Int, down: Int
    ) throws {
        // A vivid checkered pattern clips, so the result depends on how chroma is upsampled.
        let noise = Picture.noise(32, 32, seed: across + down)
        let bytes = JPEGFixture(quality: 75, sampling: (across, down)).encode(
            Picture(94, 78) { x, y in (noise[x / 3, y / 3] &>> 7) &* 255 })
        let total: Levels = try withCoding(bytes) { source, coding in
            var blocks = try BaselineBlocks(source: source, coding: coding)
            while !blocks.isFinished { try blocks.advance(keepingFrom: 0) }
            return (0..<coding.rows * coding.columns).reduce(.zero) {
                $0 + sums(row: $1 / coding.columns, column: $1 % coding.columns, of: blocks, coding)
            }
        }
        #expect(distance(total / (94 * 78), JPEGFixture.decode(bytes).mean()) < 0.1)
    }

    /// libjpeg gives a baseline and a progressive file of one picture the same coefficients.
    @Test func readsChosenProgressiveBlocksInFull() throws {
        var random = SeededRandom(3)
        for seed in 0..<30 {
            var fixture = randomFixture(&random)
            let (width, height) = (random.int(1...120), random.int(1...90))
            let picture =
                seed % 3 == 0
                ? Picture.noise(width, height, seed: seed)
                : (seed % 3 == 1 ? .quarters(width, height) : .photo(width, height))
            var places: [ProgressiveSample.Place] = []
            func sums(of blocks: some BlockStore, _ coding: JPEGCoding) -> [Levels] {
                places.map { self.sums(row: $0.row, column: $0.column, of: blocks, coding) }
            }
            let expected = try withCoding(fixture.encode(picture)) { source, coding in
                places = (0..<4).map { _ in
                    (random.int(0...coding.rows - 1), random.int(0...coding.columns - 1))
                }
                var blocks = try BaselineBlocks(source: source, coding: coding)
                while !blocks.isFinished { try blocks.advance(keepingFrom: 0) }
                return sums(of: blocks, coding)
            }
            fixture.isProgressive = true
            try withCoding(fixture.encode(picture)) { source, coding in
                let blocks = try ProgressiveBlocks(source: source, coding: coding)
                for kernels in Kernels.allCases {
                    let sample = try ProgressiveSample(
                        of: places, source: source, coding: coding, blocks: blocks, kernels: kernels)
                    #expect(sums(of: sample, coding) == expected, "\(fixture)")
                }
            }
        }
    }

    @Test func noticesDamageInProgressiveDetail() throws {
        var bytes = JPEGFixture(isProgressive: true).encode(.photo(96, 96))
        bytes.removeSubrange(bytes.count - 40..<bytes.count - 2)
        try withCoding(bytes) { source, coding in
            let blocks = try ProgressiveBlocks(source: source, coding: coding)
            #expect(throws: Doubt.self) {
                try ProgressiveSample(of: [], source: source, coding: coding, blocks: blocks)
            }
        }
    }

    @Test(arguments: Kernels.allCases) func convertsYCbCrByItsFormula(kernels: Kernels) {
        var random = SeededRandom(4)
        var canvas = YCbCrCanvas(capacity: 999, layout: .rgb)
        canvas.kernels = kernels
        let expected: [Double] = (0..<999).flatMap { index in
            let values = (0..<3).map { _ in random.int(-140...140) }
            for (plane, value) in zip([canvas.luma, canvas.blue, canvas.red], values) {
                plane.start[index] = Int16(value)
            }
            let levels = values.map { Double(min(max($0, -128), 127)) }
            let (red, blue) = (levels[0] + 1.402 * levels[2], levels[0] + 1.772 * levels[1])
            return [red, (levels[0] - 0.299 * red - 0.114 * blue) / 0.587, blue].map {
                min(max($0 + 128, 0), 255)
            }
        }
        var pixels: [Int] = []
        pipeline.convert(canvas.run(count: 999)).forEachPixel { red, green, blue, _ in
            pixels += [red, green, blue]
        }
        // The tolerance is half a level for rounding, plus 2 × 128 × 2⁻¹⁷ for 16-bit coefficients.
        #expect(zip(pixels, expected).map { abs(Double($0) - $1) }.max()! <= 0.502)
    }

    @Test func estimatesKeepThePromise() throws {
        let photo = Picture.photo(256, 256)
        let stripes = Picture(256, 256) { x, _ in x % 2 == 0 ? [255, 0, 0, 255] : [0, 0, 255, 255] }
        let text = Picture(256, 256) { x, y in
            (x * 7 + y * 3) % 11 == 0 && y % 16 < 10 ? [0, 0, 0, 255] : [255, 255, 255, 255]
        }
        func error(_ picture: Picture, isProgressive: Bool) throws -> Double {
            let bytes = JPEGFixture(quality: 60, isProgressive: isProgressive).encode(picture)
            let mean = try withCoding(bytes) { source, coding in
                let surveyor: any Surveyor =
                    isProgressive
                    ? try ProgressiveSurveyor(source: source, coding: coding, host: pipeline)
                    : BaselineSurveyor(source: source, coding: coding)
                let gauge = MeanGauge(
                    header: ImageHeader(width: 256, height: 256), options: MeasureOptions(), isExact: false)
                try SurveyRound(gauges: [gauge], pipeline: pipeline).run(on: surveyor)
                return try #require(gauge.measurement.color).levels
            }
            return distance(mean, JPEGFixture.decode(bytes).mean())
        }
        let hatch = Picture(256, 256) { x, y in (x + y) % 4 == 0 ? [105, 105, 105, 255] : [0, 0, 0, 255] }
        for picture in [photo, stripes, text, hatch] {
            #expect(try error(picture, isProgressive: false) < 0.5)
            #expect(try error(picture, isProgressive: true) < 0.5)
        }
    }

    @Test(arguments: [false, true]) func largeImagesTakeTheFastPath(isProgressive: Bool)
        throws
    {
        let fixture = JPEGFixture(
            isProgressive: isProgressive, segments: JPEGFixture.segments(profile: ProfileFixture.displayP3))
        let bytes = fixture.encode(.photo(800, 768))
        expectColor(try surveyedMean(of: bytes), near: try analyze(bytes).color!.levels, within: 0.5)
        #expect(try GalleryAnalyzer().analyze(bytes: bytes.dropLast(bytes.count / 2)).status == .partial)
    }

    @Test func leavesAnythingOddToLibjpeg() {
        let (bytes, restarts) = (
            Picture.photo(96, 96).jpeg, JPEGFixture(restartInterval: 2).encode(.photo(96, 96))
        )
        var (misnumbered, invalid) = (restarts, bytes)
        misnumbered[restarts.offsets(ofMarker: 0xd3)[0] + 1] = 0xd4
        invalid.replaceSubrange(1500..<1512, with: repeatElement([0xff, 0], count: 6).joined())
        let files: [[UInt8]] = [
            bytes.dropLast(2), bytes.dropLast(200) + [0xff, 0xd9], misnumbered, invalid,
            bytes.dropLast(2) + bytes.suffix(900),
            JPEGFixture(space: .rgb).encode(.photo(16, 16)), JPEGFixture(space: .ycck).encode(.photo(16, 16)),
        ]
        for file in files { #expect(throws: Doubt.self) { try baselineValues(file) } }
        let progressive = JPEGFixture(isProgressive: true).encode(.photo(96, 96))
        #expect(throws: Doubt.self) {
            try progressiveValues(progressive[..<progressive.offsets(ofMarker: 0xc4).last!] + [0xff, 0xd9])
        }
    }

    /// `BlockWalker` cuts a scan into lanes that it reads side by side.
    /// Each piece size cuts at different places, so equal results show that the lanes are joined correctly.
    @Test func damageGivesTheSameOutcomeInEveryLane() throws {
        var random = SeededRandom(2)
        var accepted = 0
        for _ in 0..<150 {
            var bytes = randomFixture(&random).encode(.photo(64, 48))
            for _ in 0..<random.int(1...3) {
                bytes[random.int(2...bytes.count - 1)] = UInt8(random.int(0...255))
            }
            guard let values = try? baselineValues(bytes, pieceBytes: 1 << 17) else {
                #expect(throws: (any Error).self) {
                    try baselineValues(bytes, kernels: .portable, pieceBytes: 128)
                }
                continue
            }
            #expect(try baselineValues(bytes, kernels: .portable, pieceBytes: 128) == values)
            accepted += 1
        }
        #expect((15..<150).contains(accepted), "both outcomes must occur")
    }

    @Test(.needs(.webP, tools: "cwebp")) func samplesLargeWebP() throws {
        let scanlines = (0..<1400).flatMap { y in
            [0] + [UInt8](repeating: y % 3 == 0 ? 0b1101_1011 : 0b0001_0001, count: 175)
        }
        let fixture = PNGFixture(
            width: 1400, height: 1400, type: .palette, depth: 1, samples: [],
            chunks: [("PLTE", [255, 0, 0, 0, 40, 255])])
        let bytes = try Tool.convert(
            ["in.png": fixture.bytes(holding: PNGFixture.deflate(scanlines))],
            "cwebp -q 40 -m 0 in.png -o out.webp")
        expectColor(try surveyedMean(of: bytes), near: try analyze(bytes).color!.levels, within: 1)
    }
}
