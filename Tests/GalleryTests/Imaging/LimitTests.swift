import Dispatch
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct LimitTests {
    @Test func pixels() throws {
        let picture = Picture.flat(1, 2, 3)
        for bytes in [picture.png(), picture.jpeg] {
            expectRefusal(
                bytes, .tooLarge, saying: "limit of 255 pixels", analyzer: GalleryAnalyzer(maxPixels: 255))
            #expect(try GalleryAnalyzer(maxPixels: 256).analyze(bytes: bytes).status == .ok)
        }
        expectRefusal(
            PNGFixture(width: 30_000, height: 30_000, type: .rgb, samples: []).start, .tooLarge,
            saying: "512000000")
        expectRefusal(
            PNGFixture(width: 1 << 31 - 1, height: 1, type: .rgb, samples: []).start, .tooLarge,
            saying: "a side")
    }

    @Test func onlyTheCommandNamesItsOption() throws {
        let run = try Run(
            ["analyze", "-", "--max-pixels", "9", "-f", "jsonl"], input: Picture.flat(1, 2, 3).png())
        #expect(run.errors.contains("--max-pixels raises it"))
        #expect(!run.output.contains("--max-pixels"))
    }

    @Test(.needs(.gif, .tiff)) func pixelsInOtherFormats() {
        expectRefusal(
            GIFFixture.file(65_535, 65_535, palette: [], GIFFixture.frame([0], width: 1)), .tooLarge,
            saying: "limit")
        expectRefusal(
            TIFFFixture.file(90_000, 90_000, data: [0], tags: [258: [8], 259: [5], 262: [1]]), .tooLarge,
            saying: "limit")
    }

    @Test func scans() {
        let bytes = JPEGFixture(isProgressive: true).encode(.flat(1, 2, 3))
        let scan = bytes[bytes.offsets(ofMarker: 0xda).last!...].dropLast(2)
        expectRefusal(
            bytes.dropLast(2) + Array(repeatElement(scan, count: 300).joined()), .tooLarge, saying: "scans")
    }

    @Test func profiles() {
        let huge = [UInt8](repeating: 0, count: 9 << 20)
        expectRefusal(Picture.flat(1, 2, 3).png(ProfileFixture.pngChunk(huge)), .tooLarge, saying: "profile")
        expectRefusal(
            JPEGFixture(segments: JPEGFixture.segments(profile: huge)).encode(.flat(1, 2, 3)), .tooLarge,
            saying: "profile")
    }

    @Test(.needs(.tiff)) func metadata() {
        expectRefusal(
            Picture.flat(1, 2, 3).tiff(profile: Array(repeating: 0, count: 17 << 20)), .tooLarge,
            saying: "metadata")
    }

    @Test func textIsNeverInflated() throws {
        #expect(
            try analyze(Picture.flat(1, 2, 3).png(("zTXt", ascii("key\0\0not even zlib")))).warnings == [])
    }

    @Test func jobsShareOneBudget() {
        let budget = MemoryBudget(bytes: 100 << 20)
        let use = Monitor((now: 0, peak: 0))
        DispatchQueue.concurrentPerform(iterations: 2000) { index in
            let bytes = [30, 60, 500][index % 3]
            withExtendedLifetime(try? budget.lease(bytes: bytes << 20)) {
                use.update { $0 = ($0.now + min(bytes, 100), max($0.peak, $0.now + min(bytes, 100))) }
                use.update { $0.now -= min(bytes, 100) }
            }
        }
        #expect(use.read(\.peak) == 100)
    }
}
