import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs

/// Files that have all of their pixels, but are truncated inside their orientation or color metadata.
struct CutMetadataTests {
    private let picture = Picture.flat(200, 90, 60, size: 64)
    private let exif = TIFFFixture.exif(orientation: 6)

    private func expectEveryCutRefused(of bytes: [UInt8], losing counts: some Sequence<Int>) throws {
        #expect(try analyze(bytes).status == .ok)
        for lost in counts { expectRefusal(bytes.dropLast(lost), .truncated, saying: "cut short") }
    }

    @Test(.needs(.webP, tools: "cwebp"), arguments: [false, true]) func webP(isAnimated: Bool) throws {
        let pixels = try isAnimated ? WebPFixture.frame(picture, x: 0, y: 0) : WebPFixture.pixels(picture)
        let chunk = WebPFixture.chunk("EXIF", exif)
        var bytes = WebPFixture.file(64, 64, pixels, chunk)
        // Set the header's flag that says that the file has Exif.
        bytes[20] = 0x08
        try expectEveryCutRefused(of: bytes, losing: 1...chunk.count)
    }

    @Test(.needs(.de265, tools: "heif-enc")) func heic() throws {
        var file = HEIFFixture()
        file.add(try HEIFFixture.Coded(picture))
        file.refer("cdsc", from: file.add("Exif", data: bigEndian(0) + exif, size: (1, 1), []), to: [1])
        try expectEveryCutRefused(of: file.bytes, losing: 1...exif.count + 4)
    }

    @Test func png() throws {
        let end = PNGFixture.chunk("IEND", [])
        let start = Array(picture.png().dropLast(end.count))
        let bytes = join(start, PNGFixture.chunk("eXIf", exif), end)
        let checksum = 4
        try expectEveryCutRefused(
            of: bytes, losing: (1...exif.count).map { $0 + checksum + end.count })
    }

    @Test(.needs(.tiff)) func tiff() throws {
        let profile = ProfileFixture.displayP3
        var bytes = picture.tiff(profile: profile)
        // The profile's entry is the directory's last. Point it at a second profile, appended to the file.
        bytes.replaceSubrange(bytes.count - 8..<bytes.count - 4, with: littleEndian(bytes.count))
        try expectEveryCutRefused(of: bytes + profile, losing: [1, 100, profile.count])
    }

    @Test(.needs(.jpegXL, tools: "cjxl")) func jpegXL() throws {
        let file = try Tool.convert(["in.png": picture.png()], "cjxl --container=1 -e 2 in.png out.jxl")
        try expectEveryCutRefused(
            of: file + HEIFFixture.box("Exif", bigEndian(0), exif), losing: 1...exif.count)
    }
}
