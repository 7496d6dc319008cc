import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// Truncates files and flips their bytes. A crash or a hang fails the run.
/// CI repeats these tests under AddressSanitizer.
struct MutationTests {
    let picture = Picture.photo(64, 64)

    func mutate(_ original: [UInt8], seed: Int) throws {
        var analyzer = GalleryAnalyzer(maxPixels: 1 << 18)
        analyzer.acceptedFormats = Set(ImageFormat.all.map(\.id))
        let whole = try #require(try analyzer.analyze(bytes: original).color)
        var random = SeededRandom(seed)
        var refusals = 0
        for round in 0..<150 {
            var bytes = original
            let isCut = round % 3 == 0
            if isCut { bytes.removeLast(random.int(1...bytes.count)) }
            for _ in 0..<(isCut ? 0 : random.int(1...4)) {
                bytes[random.int(0...(round % 3 == 1 ? min(700, bytes.count) : bytes.count) - 1)] ^= UInt8(
                    random.int(1...255))
            }
            do {
                let record = try analyzer.analyze(bytes: bytes)
                // A truncated file may have the status `ok` only if none of its picture was lost.
                if isCut, record.status == .ok {
                    expectColor(record.color, near: whole.levels, "seed \(seed), round \(round)")
                }
            } catch {
                #expect(!error.message.isEmpty)
                refusals += 1
            }
        }
        #expect(refusals > 0)
    }

    @Test func jpeg() throws {
        var metadata = JPEGFixture.segments(profile: ProfileFixture.displayP3)
        metadata.append((0xe1, ascii("Exif\0\0") + TIFFFixture.exif(orientation: 6)))
        try mutate(JPEGFixture(restartInterval: 2, segments: metadata).encode(picture), seed: 1)
        try mutate(JPEGFixture(isProgressive: true).encode(picture), seed: 2)
    }

    /// Damages a large file, since only large pictures are surveyed.
    /// Some damaged versions must still be surveyed, and some must not.
    func mutateLarge(_ original: [UInt8], seed: Int) throws {
        var random = SeededRandom(seed)
        var estimates = 0
        for round in 0..<24 {
            var bytes = original
            // Damage in the header, near the end and anywhere stops a decoder at different depths.
            let places = [0...700, bytes.count - 16...bytes.count - 1, 0...bytes.count - 1][round % 3]
            bytes[random.int(places)] ^= UInt8(1 << random.int(0...7))
            if (try? surveyedMean(of: bytes)) != nil { estimates += 1 }
        }
        #expect((4..<24).contains(estimates))
    }

    @Test func estimatedJPEG() throws {
        let grain = Pattern.grain(1024, 592)
        let mesh = Pattern(width: 1024, height: 592, colors: [[0, 0, 0], [56, 128, 115]]) { ($0 & $1) & 1 }
        try mutateLarge(grain.jpeg(JPEGFixture(quality: 70)), seed: 12)
        try mutateLarge(grain.jpeg(JPEGFixture(quality: 70, isProgressive: true)), seed: 13)
        try mutateLarge(mesh.jpeg(JPEGFixture(quality: 70, isProgressive: true)), seed: 14)
    }

    @Test(.needs(.webP, tools: "cwebp")) func estimatedWebP() throws {
        try mutateLarge(Pattern.grain(1400, 1300).webP(quality: 30), seed: 15)
    }

    @Test func png() throws {
        var interlaced = picture.pngFixture
        interlaced.isInterlaced = true
        try mutate(picture.png(ProfileFixture.pngChunk(ProfileFixture.displayP3)), seed: 3)
        try mutate(interlaced.bytes, seed: 4)
    }

    @Test(.needs(.webP, tools: "cwebp")) func webP() throws {
        try mutate(Picture.noise(24, 24, seed: 1, isOpaque: false).webP("-q 80"), seed: 5)
        try mutate(WebPFixture.file(80, 80, WebPFixture.frame(picture, x: 2, y: 2)), seed: 6)
    }

    @Test(.needs(.gif)) func gif() throws {
        try mutate(
            GIFFixture.file(
                20, 20, palette: [9, 8, 7],
                GIFFixture.frame((0..<360).map { $0 % 3 }, width: 20, isInterlaced: true)), seed: 7)
    }

    @Test(.needs(.tiff, tools: "tiffcp")) func tiff() throws {
        try mutate(Picture.photo(8, 8).tiff(), seed: 8)
        try mutate(
            Tool.convert(
                ["in.tif": Picture.photo(20, 20).tiff()], "tiffcp -c lzw -t -w 16 -l 16 in.tif out.tif"),
            seed: 9)
    }

    @Test(.needs(.avif, tools: "avifenc")) func avif() throws { try mutate(picture.avif(), seed: 10) }

    @Test(.needs(.heif, tools: "heif-enc")) func heic() throws { try mutate(picture.heic(), seed: 11) }

    @Test func iconsAndPhotoshop() throws {
        let small = Picture.photo(32, 4)
        try mutate(Picture.icon([(32, 24, small.iconBitmap(depth: 24))]), seed: 16)
        try mutate(small.photoshop(), seed: 17)
        try mutate(small.cgBI, seed: 18)
    }

    @Test(.needs(.openJPEG, tools: "opj_compress")) func jpeg2000() throws {
        try mutate(Tool.convert(["a.png": picture.png()], "opj_compress -i a.png -o a.jp2"), seed: 19)
    }

    @Test(.needs(.libRaw)) func cameraRaw() throws { try mutate(picture.dng(orientation: 1), seed: 20) }

    @Test(.needs(.rsvg, .expat)) func svg() throws {
        try mutate(
            ascii(
                "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='9'><path d='M0 0h9v9z' fill='#c84'/></svg>"
            ), seed: 21)
    }
}
