import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

/// TIFF files that libtiff alone would misread or refuse.
@Suite(.needs(.tiff)) struct TIFFTests {
    let rgb: [Int: [Int]] = [258: [8, 8, 8], 262: [2], 277: [3]]

    @Test func anUnexplainedLastSampleIsAlpha() throws {
        let data: [UInt8] = [52, 216, 120, 255, 200, 0, 0, 0]
        var tags: [Int: [Int]] = [258: [8, 8, 8, 8], 262: [2], 277: [4]]
        let record = try analyze(TIFFFixture.file(2, 1, data: data, tags: tags))
        #expect(record.color?.hex == "#34d878")
        #expect(record.coverage == 0.5)
        // An extra sample that the ExtraSamples tag marks as unspecified is not taken for alpha.
        tags[338] = [0]
        #expect(try analyze(TIFFFixture.file(2, 1, data: data, tags: tags)).coverage == 1)
    }

    @Test func deflateChecksumsAreVerified() throws {
        let picture = Picture.photo(16, 16)
        func file(_ strip: [UInt8]) -> [UInt8] {
            TIFFFixture.file(16, 16, data: strip, tags: rgb.merging([259: [8]]) { $1 })
        }
        // Damage can lengthen a strip, so that the output is full before the decoder reaches the checksum.
        var strip = PNGFixture.deflate(picture.samples(3) + [UInt8](repeating: 7, count: 500))
        expectColor(try analyze(file(strip)).color, near: picture.mean())
        strip[strip.count - 1] ^= 1
        expectRefusal(file(strip), .corrupt, saying: "checksum")
    }

    @Test func aStripOfWideSamplesMayInflateFurther() throws {
        // One double of zero, in a strip that is padded as far as a tile of 1,280 pixels a side would be.
        let strip = PNGFixture.deflate([UInt8](repeating: 0, count: 1280 * 1280 * 8))
        let tags = [258: [64], 259: [8], 262: [1], 339: [3]]
        #expect(try analyze(TIFFFixture.file(1, 1, data: strip, tags: tags)).color?.hex == "#000000")
    }

    @Test func photoshopsLayersAreSkipped() throws {
        let layers = [UInt8](repeating: 1, count: 17 << 20)
        #expect(
            try analyze(TIFFFixture.file(1, 1, data: [1, 2, 3], tags: rgb, layers: layers)).color?.hex
                == "#010203")
    }

    @Test func aScannersFileIsNotCameraRaw() throws {
        let withSubdirectory = TIFFFixture.file(
            1, 1, data: [1, 2, 3], tags: rgb.merging([271: [78], 330: [8]]) { $1 })
        #expect(try analyze(withSubdirectory).color?.hex == "#010203")
        // These pixels spell the signature of Canon's CR2 format, at the offset where a raw file has it.
        #expect(
            try analyze(TIFFFixture.file(1, 1, data: [0x43, 0x52, 2], tags: rgb)).color?.hex == "#435202")
    }
}
