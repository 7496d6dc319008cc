import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct ThumbnailTests {
    private func analysis(
        _ bytes: [UInt8], _ options: ThumbnailOptions, _ measuring: MeasureOptions = MeasureOptions()
    ) -> Analysis {
        var analyzer = GalleryAnalyzer(options: measuring)
        analyzer.thumbnails = options
        return analyzer.analysis(of: .bytes(bytes))
    }

    private func shrunk(_ picture: Picture, to size: SIMD2<Int>, kernels: Kernels, inPieces piece: Int)
        -> [Picture.Pixel]
    {
        let shrinker = Shrinker(from: SIMD2(picture.width, picture.height), to: size, kernels: kernels)
        picture.samples(4).withUnsafeBufferPointer { bytes in
            for x in stride(from: 0, to: picture.width, by: piece) {
                for y in (0..<picture.height).reversed() {
                    let start = bytes.baseAddress! + 4 * (y * picture.width + x)
                    shrinker.add(
                        PixelRun(start: start, count: min(piece, picture.width - x), channels: 4),
                        at: RunPlacement(x: x, y: y))
                }
            }
        }
        return shrinker.finish().pixels
    }

    /// The definition: Σ L(dx) L(dy) c·a / Σ L(dx) L(dy) a, and the alpha by the weights alone.
    private func lanczos(_ picture: Picture, x: Int, y: Int, of size: SIMD2<Int>) -> SIMD4<Double> {
        func weights(_ index: Int, from: Int, to: Int) -> [Double] {
            (0..<from).map { source in
                let angle = .pi * ((Double(source) + 0.5) * Double(to) / Double(from) - Double(index) - 0.5)
                return angle == 0
                    ? 1 : (abs(angle) < 3 * .pi ? 3 * sin(angle) * sin(angle / 3) / angle / angle : 0)
            }
        }
        let across = weights(x, from: picture.width, to: size.x)
        let down = weights(y, from: picture.height, to: size.y)
        var sum = SIMD4<Double>.zero
        for (index, pixel) in picture.pixels.enumerated() {
            let weight = across[index % picture.width] * down[index / picture.width] * Double(pixel.w)
            sum += SIMD4(Double(pixel.x), Double(pixel.y), Double(pixel.z), 1) * weight
        }
        let alpha = sum.w / across.reduce(0, +) / down.reduce(0, +)
        return SIMD4(sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, alpha).clamped(
            lowerBound: .zero, upperBound: .one * 255)
    }

    @Test func shrinkingIsLanczosInAnyOrderAndOnAnyProcessor() {
        var random = SeededRandom(22)
        for round in 0..<30 {
            let picture = Picture.noise(
                random.int(5...48), random.int(4...36), seed: round, isOpaque: round % 2 == 0)
            let size = SIMD2(random.int(4...picture.width - 1), random.int(3...picture.height - 1))
            let piece = random.int(1...50)
            let pixels = shrunk(picture, to: size, kernels: .fastest, inPieces: piece)
            #expect(pixels == shrunk(picture, to: size, kernels: .portable, inPieces: piece))
            let x = random.int(0...size.x - 1)
            let y = random.int(0...size.y - 1)
            let error = SIMD4<Double>(pixels[y * size.x + x]) - lanczos(picture, x: x, y: y, of: size)
            #expect(max(error.max(), -error.min()) < 0.75, "round \(round)")
        }
    }

    @Test func aFlatColorStaysExactAtAnyReduction() {
        var random = SeededRandom(23)
        for _ in 0..<40 {
            let bytes = random.bytes(3)
            let pixel = Picture.Pixel(bytes[0], bytes[1], bytes[2], 255)
            let picture = Picture(random.int(9...900), random.int(9...60)) { _, _ in pixel }
            #expect(
                Set(
                    shrunk(
                        picture, to: SIMD2(random.int(1...9), random.int(1...9)), kernels: .fastest,
                        inPieces: 900)) == [pixel])
        }
    }

    /// Both keep waves that are much longer than a block, so there they must agree with libjpeg's own pixels.
    @Test(arguments: [(1, 1), (2, 1), (1, 2), (2, 2), (4, 1)], [2, 4, 8])
    func aSurveysReducedPictureIsThePicture(sampling: (Int, Int), shrink: Int) throws {
        let picture = Picture(1033, 600) { x, y in
            func wave(_ angle: Double) -> UInt8 { UInt8(128 + 90 * sin(angle / Double(shrink))) }
            return [wave(Double(x) / 9), wave(Double(y) / 9), wave(Double(x + y) / 13), 255]
        }
        let bytes = JPEGFixture(quality: 98, sampling: sampling, restartInterval: shrink == 4 ? 7 : 0).encode(
            picture)
        let result = analysis(bytes, ThumbnailOptions(sizes: [1033 / shrink / 2], format: .png))
        #expect((result.route.served == [.survey]) == (shrink >= sampling.0))
        guard shrink >= sampling.0 else { return }
        let copy = result.record.thumbnails[0]
        let expected = shrunk(picture, to: SIMD2(copy.width, copy.height), kernels: .fastest, inPieces: 1033)
        for (x, y) in [(1, 1), (copy.width - 2, 5), (copy.width / 2, copy.height - 2), (17, 23)] {
            let pixel = ImageRegion(
                x: Double(x) / Double(copy.width), y: Double(y) / Double(copy.height), width: 1e-6,
                height: 1e-6)
            let wanted = SIMD4<Double>(expected[y * copy.width + x])
            expectColor(
                try analyze(copy.data, MeasureOptions(region: pixel!)).color,
                near: [wanted.x, wanted.y, wanted.z], within: 3)
        }
    }

    @Test func sizesKeepTheirOrderAndNeverEnlarge() {
        let copies = analysis(Picture.photo(300, 200).png(), ThumbnailOptions(sizes: [30, 900, 150, 30, 1]))
            .record.thumbnails
        #expect(
            copies.map { [$0.width, $0.height] } == [[30, 20], [300, 200], [150, 100], [30, 20], [1, 1]])
        for copy in copies { #expect(JPEGFixture.decode(copy.data).width == copy.width) }
    }

    @Test func neitherTheRecordNorTheCopiesDependOnTheOther() throws {
        let bytes = Picture.photo(1600, 1200).jpeg
        let options = ThumbnailOptions(sizes: [600, 100])
        let plain = analysis(bytes, options)
        #expect(plain.route.served == [.survey])
        let progressive = JPEGFixture(isProgressive: true).encode(.photo(1600, 1200))
        #expect(analysis(progressive, options).route.served == [.survey, .shrunk(by: 2)])
        #expect(try plain.record.color == GalleryAnalyzer().analyze(bytes: bytes).color)
        #expect(
            analysis(bytes, options, MeasureOptions(method: .linear)).record.thumbnails
                == plain.record.thumbnails)
    }

    @Test(.needs(.webP, tools: "cwebp")) func aSurveyThatDecodesEverythingServesThemToo() throws {
        let pattern = Pattern(
            width: 1920, height: 1080, colors: [[200, 40, 40], [40, 40, 200]], period: 1920
        ) { x, _ in x / 960 }
        let result = analysis(try pattern.webP(quality: 80), ThumbnailOptions(sizes: [64]))
        #expect(result.route.served == [.survey])
        expectColor(try analyze(result.record.thumbnails[0].data).color, near: [120, 40, 120], within: 2)
    }

    @Test(
        .needs(.webP, .avif, tools: "avifenc"),
        arguments: [Thumbnail.Format.jpeg, .png, .webP, .avif])
    func everyFormatKeepsTransparencyAndWideColors(format: Thumbnail.Format) throws {
        let logo = Picture(64, 64) { x, _ in x < 32 ? [200, 120, 60, 255] : [0, 0, 0, 0] }
        let cutout = analysis(logo.png(), ThumbnailOptions(sizes: [32], format: format)).record.thumbnails[0]
        #expect(cutout.format == (format == .jpeg ? .png : format))
        expectColor(try analyze(cutout.data).color, near: [200, 120, 60], within: 3)
        #expect(abs(try #require(analyze(cutout.data).coverage) - 0.5) < 0.01)

        // With its tag, this is a color that sRGB has. Without, or converted twice, it is another.
        let wide = Picture.flat(200, 120, 60, size: 64).png(("cICP", [12, 13, 0, 1]))
        for gamut in ThumbnailOptions.Gamut.allCases {
            let copy = analysis(wide, ThumbnailOptions(sizes: [32], format: format, gamut: gamut)).record
                .thumbnails[0]
            expectColor(
                try analyze(copy.data).color, near: ProfileFixture.srgb(fromP3: [200, 120, 60]), within: 3)
            let color = try withSource(copy.data) {
                try ImageFormat.open($0, limits: ImageLimits(pixels: .max)).decoder.header.color
            }
            #expect((color == .profile(DisplayP3.profile)) == (gamut == .p3))
        }
    }

    @Test(
        .needs(.expat, .webP, .avif, tools: "exiftool", "avifenc"),
        arguments: [Thumbnail.Format.jpeg, .png, .webP, .avif])
    func everyFormatKeepsTheCreditsAndNothingElse(format: Thumbnail.Format) throws {
        let original = try Tool.convert(
            ["in": Picture.photo(64, 48).jpeg],
            "exiftool -m -Artist=Ann -XMP:Credit=Agency -XMP:Title=Pier -GPSLatitude=12 in -o out")
        let copy = analysis(original, ThumbnailOptions(sizes: [32], format: format)).record.thumbnails[0]
        let script = ascii("exiftool -s3 -EXIF:all -XMP:all -warning in > $1")
        #expect(
            try Tool.convert(["in": copy.data, "show": script], "sh show out") == ascii("Ann\nAnn\nAgency\n"))
    }

    @Test(arguments: [
        ("2024:05:01 18:30:00", "2024-05-01T18:30:00"),
        ("2024-05-01T18:30:00.25+02:00", "2024-05-01T18:30:00+02:00"),
        ("2024-05-01T18:30-05:00", "2024-05-01T18:30:00-05:00"),
        ("2024-05-01T18:30:00Z", "2024-05-01T18:30:00+00:00"),
        ("2024-05-01", "2024-05-01"), ("0000:00:00 00:00:00", nil), ("    :  :     :  :  ", nil),
        ("2024", nil),
    ])
    func captureTimes(text: String, expected: String?) { #expect(CaptureTime(text)?.description == expected) }

    /// A smaller size in the frame header turns the picture's green rim into padding.
    @Test(arguments: [(1, 1), (2, 1), (1, 2), (2, 2)], [false, true])
    func aJPEGsPaddingStaysOutOfItsThumbnail(sampling: (Int, Int), isProgressive: Bool) throws {
        let (width, height) = (410, 332)
        let picture = Picture(416, 336) { x, y in
            x < width && y < height ? [255, 255, 255, 255] : [0, 135, 0, 255]
        }
        var bytes = JPEGFixture(quality: 100, sampling: sampling, isProgressive: isProgressive).encode(
            picture)
        let size = try #require(bytes.firstRange(of: [8] + bigEndian(336, 2) + bigEndian(416, 2)))
        bytes.replaceSubrange(size, with: [8] + bigEndian(height, 2) + bigEndian(width, 2))
        for side in [160, 50, 20] {
            let thumbnail = analysis(bytes, ThumbnailOptions(sizes: [side], format: .png)).record.thumbnails[
                0]
            for edge in ["0.999,0,0.001,1", "0,0.999,1,0.001"] {
                let record = try analyze(thumbnail.data, MeasureOptions(region: ImageRegion(edge)!))
                expectColor(record.color, near: [255, 255, 255], within: 1.5, "at \(side)")
            }
        }
    }

    @Test(.needs(.webP, .avif), arguments: [Thumbnail.Format.jpeg, .png, .webP, .avif])
    func aCanceledEncodeStops(format: Thumbnail.Format) throws {
        let picture = Picture.photo(64, 64)
        let bitmap = Bitmap(pixels: picture.pixels, width: 64, height: 64)
        let cancellation = Cancellation()
        cancellation.request()
        #expect(throws: Cancellation.error) {
            try ImageEncoder.named(format).encode(bitmap, cancellation: cancellation)
        }
    }

    @Test func workThatIsCanceledAfterItsLastReadFails() throws {
        let cancellation = Cancellation()
        let file = try ImageFile(.bytes([1]), cancellation: cancellation)
        #expect(throws: Cancellation.error) {
            try file.source.checked { () throws(ImageError) in cancellation.request() }
        }
    }
}
