import GalleryFoundation
import Testing

/// This file imports only the one gallerybg module that a program with Foundation needs.
struct CodingTests {
    private func expectRoundTrip<Value: Codable & Equatable>(_ value: Value?) throws {
        let value = try #require(value)
        #expect(try JSONDecoder().decode([Value].self, from: JSONEncoder().encode([value])) == [value])
    }

    @Test(arguments: 0..<5) func valuesComeBackWhole(seed: Int) throws {
        var random = SeededRandom(seed)
        let options = MeasureOptions(
            region: .edges, ignored: [IgnoredColor(.white)], backdrop: .black, paletteSize: 3,
            include: Extra.all)
        let found = try random.bytes(400).withUnsafeBytes {
            try PixelBuffer(bytes: $0, width: 10, height: 10, layout: .rgba).measure(options)
        }
        try expectRoundTrip(options)
        try expectRoundTrip(found)
        try expectRoundTrip(found.thumbHash)
        try expectRoundTrip(found.blurHash)
        try expectRoundTrip(found.ambient)
        try expectRoundTrip(ThumbnailOptions(sizes: [9], format: .avif, quality: 3, gamut: .p3))
    }

    @Test func damagedValuesAreRefused() throws {
        #expect(throws: DecodingError.self) {
            try JSONDecoder().decode([BlurHash].self, from: Data(#"["L00"]"#.utf8))
        }
        #expect(throws: DecodingError.self) {
            try JSONDecoder().decode(AmbientGrid.self, from: Data(##"["#000"]"##.utf8))
        }
        #expect(try JSONDecoder().decode(MeasureOptions.self, from: Data("{}".utf8)) == MeasureOptions())
    }

    @Test func aBlurHashsAverageIsNearThePicturesColor() throws {
        // A ramp from black to white has a mean of 127.5, and in linear light, of 151.
        let row = (0..<64).map { (x: Int) in UInt8(x * 255 / 63) }
        let ramp = Array(repeatElement(row, count: 64).joined())
        let found = try ramp.withUnsafeBytes {
            try PixelBuffer(bytes: $0, width: 64, height: 64, layout: .gray).measure(
                MeasureOptions(include: [.blurHash]))
        }
        let hash = try #require(found.blurHash)
        expectColor(hash.averageColor, near: [127.5, 127.5, 127.5], within: 8)
        expectColor(hash.color, near: [151, 151, 151], within: 1.5)
        #expect(try GalleryAnalyzer().analyze(bytes: Data(hash.picture().png)).width == 32)
    }

    @Test func dataAndFileURLsAreRead() async throws {
        let png = Picture.flat(1, 2, 3).png()
        let folder = try Folder(["a b%.png": png])
        let analyzer = GalleryAnalyzer()
        #expect(try await analyzer.analyze(data: Data([0] + png).dropFirst()).color?.hex == "#010203")
        #expect(
            try await analyzer.analyze(contentsOf: URL(fileURLWithPath: folder["a b%.png"])).color?.hex
                == "#010203")
        do {
            _ = try await analyzer.analyze(contentsOf: try #require(URL(string: "https://example.org/a.png")))
            Issue.record("A web address was taken for a path")
        } catch {
            #expect(
                error.localizedDescription.hasPrefix(
                    "https://example.org/a.png: only the URL of a local file"))
        }
        #expect(GalleryAnalyzer.formats.contains { $0.id == "jpeg" && $0.isAvailable })
    }
}
