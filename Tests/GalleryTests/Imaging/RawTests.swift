import GalleryColor
import GalleryImaging
import Testing

/// Raw files, and the TIFF files that are laid out like them.
struct RawTests {
    private typealias Directory = TIFFTree.Directory

    /// The stored levels 111, 173 and 87 converted to sRGB, by the Adobe RGB (1998) and ROMM specifications.
    private static let inAdobeRGB: Levels = [66.2, 174.5, 79.7]
    private static let inProPhoto: Levels = [62.6, 197.4, 84.4]
    private static let green = Picture(64, 48) { _, _ in [111, 173, 87, 255] }
    private static let sensor: Directory = [
        254: .long([0]), 256: .long([240]), 257: .long([160]), 258: .short([16]), 259: .short([1]),
        262: .short([32_803]),
        273: .pieces([Array(repeating: 0, count: 76_800)]), 277: .short([1]), 279: .long([76_800]),
        33_421: .short([2, 2]), 33_422: .bytes([0, 1, 1, 2]),
    ]
    private static let adobeExif = TIFFTree.Value.directories([
        [40_961: .short([0xffff]), 40_965: .directories([[1: .text("R03")]])]
    ])

    private let analyzer = GalleryAnalyzer.acceptingAll
    private let quarters = Picture.quarters(128, 96)

    private func directory(of picture: Picture, isReduced: Bool, strips: [[UInt8]]? = nil) -> Directory {
        let strips = strips ?? [picture.samples(3)]
        return [
            254: .long([isReduced ? 1 : 0]), 256: .long([picture.width]), 257: .long([picture.height]),
            258: .short([8, 8, 8]), 259: .short([1]), 262: .short([2]), 273: .pieces(strips),
            277: .short([3]),
            278: .long([picture.height / strips.count]), 279: .long(strips.map(\.count)),
        ]
    }

    /// A DNG in Adobe's layout: a tiny embedded preview first, with the sensor data and
    /// `preview` in its subdirectories.
    private func dng(_ preview: Directory, first: Directory = [:]) -> [UInt8] {
        var top = directory(of: Picture.flat(0, 0, 0, size: 16), isReduced: true).merging(first) { $1 }
        top[271] = .text("Acme")
        top[272] = .text("One")
        top[330] = .directories([Self.sensor, preview])
        top[50_706] = .bytes([1, 4, 0, 0])
        return TIFFTree.file([top])
    }

    private func part(x: Int, y: Int, width: Int, height: Int) -> Picture {
        Picture(width, height) { quarters[x + $0, y + $1] }
    }

    @Test(.needs(.libRaw)) func aRawFileShowsItsPreviewUpright() throws {
        let stored = Picture.quarters(128, 96)
        let bytes = stored.dng(orientation: 6)
        try expectFile(bytes, shows: Picture(96, 128) { x, y in stored[y, 95 - x] }, within: 2)
        let folder = try Folder(["a.dng": bytes, "a.JPG": stored.jpeg, "b.dng": bytes])
        #expect(try analyzer.analyze(path: folder["a.dng"]).isFromThumbnail)
        let run = try Run("preview @ --formats all -o -", in: folder)
        #expect(run.output.contains("data-count=\"2\""))
        #expect(run.output.contains("b.dng"))
        #expect(run.errors.contains("same name"))
    }

    @Test(.needs(.libRaw, .tiff)) func aPreviewMayBeStoredInAnyWayThatTIFFAllows() throws {
        let jpegStrips = [0, 48].map { part(x: 0, y: $0, width: 128, height: 48).jpeg }
        var strips = directory(of: quarters, isReduced: true, strips: jpegStrips)
        strips[259] = .short([7])
        strips[262] = .short([6])
        try expectFile(dng(strips), shows: quarters, within: 2)

        var tiles = directory(of: quarters, isReduced: true).filter { ![273, 278, 279].contains($0.key) }
        tiles[322] = .long([64])
        tiles[323] = .long([96])
        tiles[324] = .pieces([0, 64].map { part(x: $0, y: 0, width: 64, height: 96).samples(3) })
        tiles[325] = .long([64 * 96 * 3, 64 * 96 * 3])
        try expectFile(dng(tiles), shows: quarters)

        var deep = directory(
            of: quarters, isReduced: true, strips: [quarters.samples(3).flatMap { [$0, $0] }])
        deep[258] = .short([16, 16, 16])
        try expectFile(
            dng(deep, first: [274: .short([3])]), shows: Picture(128, 96) { quarters[127 - $0, 95 - $1] })
        #expect(throws: ImageError.self) { try analyzer.analyze(bytes: dng(deep).prefix(100_000)) }

        // By BT.601, these YCbCr samples are pure red.
        var luma = directory(of: Picture(64, 48) { _, _ in [76, 85, 255, 255] }, isReduced: true)
        luma[262] = .short([6])
        luma[530] = .short([1, 1])
        expectColor(try analyzer.analyze(bytes: dng(luma)).color, near: [255, 0, 0], within: 1.5)
    }

    @Test(.needs(.libRaw, .tiff)) func aPreviewMayStateItsColorSpace() throws {
        func color(_ space: Int?, first: Directory = [:]) throws -> SRGBColor? {
            var preview = directory(of: Self.green, isReduced: true)
            preview[50_970] = space.map { .long([$0]) }
            return try analyzer.analyze(bytes: dng(preview, first: first)).color
        }
        expectColor(try color(3), near: Self.inAdobeRGB, within: 1)
        expectColor(try color(4), near: Self.inProPhoto, within: 1)
        expectColor(try color(nil, first: [34_665: Self.adobeExif]), near: Self.inAdobeRGB, within: 1)
        expectColor(try color(2, first: [34_665: Self.adobeExif]), near: [111, 173, 87])
        let note = ascii("Nikon\0\u{2}\0\0\0") + TIFFTree.file([[30: .short([2])]])
        expectColor(
            try color(nil, first: [34_665: .directories([[37_500: .bytes(note)]])]), near: Self.inAdobeRGB,
            within: 1)
    }

    @Test func aCameraMaySayAdobeRGBInExifAlone() throws {
        func jpeg(_ exif: TIFFTree.Value, profile: [UInt8] = []) -> [UInt8] {
            let segment: (marker: Int32, body: [UInt8]) = (
                0xe1, ascii("Exif\0\0") + TIFFTree.file([[34_665: exif]])
            )
            return JPEGFixture(
                segments: [segment] + (profile.isEmpty ? [] : JPEGFixture.segments(profile: profile))
            ).encode(Self.green)
        }
        try expectFile(
            jpeg(Self.adobeExif), shows: Picture(64, 48) { _, _ in [66, 174, 80, 255] }, within: 3)
        // Exif's "uncalibrated" color space alone changes nothing, and an ICC profile wins over Exif.
        let uncalibrated = TIFFTree.Value.directories([[40_961: .short([0xffff])]])
        expectColor(try analyze(jpeg(uncalibrated)).color, near: [111, 173, 87], within: 1.5)
        let profile = ProfileFixture.displayP3
        #expect(
            try analyze(jpeg(Self.adobeExif, profile: profile)).color
                == analyze(jpeg(uncalibrated, profile: profile)).color)
    }

    @Test(.needs(.libRaw)) func aRawFileNeedNotStartWithAPicture() throws {
        let jpeg = quarters.jpeg
        let preview: Directory = [
            254: .long([1]), 259: .short([6]), 513: .pieces([jpeg]), 514: .long([jpeg.count]),
        ]
        let bytes = TIFFTree.file([
            [271: .text("SAMSUNG"), 272: .text("NX300"), 330: .directories([preview, Self.sensor])]
        ])
        try expectFile(bytes, shows: quarters, within: 2)
    }

    @Test(.needs(.libRaw)) func aPreviewWithNoCompressionNeverReachesLibRaw() {
        var first = directory(of: quarters, isReduced: true).filter { $0.key != 259 }
        first[271] = .text("NIKON")
        first[330] = .directories([Self.sensor])
        expectRefusal(TIFFTree.file([first]), .corrupt, saying: "compressed", analyzer: analyzer)
    }

    @Test(.needs(.libRaw)) func norDoesABoxThatReachesPastTheFile() {
        let bytes = join(
            bigEndian(16), ascii("ftypcrx \0\0\0\u{1}"), bigEndian(16), ascii("moov"), bigEndian(1 << 31),
            ascii("trak"))
        expectRefusal(bytes, .truncated, saying: "cut short", analyzer: analyzer)
        let endless = join(Array(bytes.prefix(16)), bigEndian(1), ascii("moov"), bigEndian(0, 8))
        expectRefusal(endless, .corrupt, saying: "size", analyzer: analyzer)
    }

    @Test(.needs(.tiff)) func aTIFFIsNotMeasuredByItsThumbnail() throws {
        var thumbnail = directory(of: Self.green, isReduced: true)
        let full = directory(of: quarters, isReduced: false)
        let chained = TIFFTree.file([thumbnail, full])
        #expect(try analyze(chained).width == 128)
        expectRefusal(Array(chained.prefix(20_000)), .truncated, saying: "cut short")
        #expect(try analyze(TIFFTree.file([thumbnail])).width == 64)

        thumbnail[271] = .text("Scanner")
        thumbnail[274] = .short([6])
        thumbnail[330] = .directories([full])
        let nested = try analyze(TIFFTree.file([thumbnail]))
        #expect(nested.format == "tiff")
        #expect(nested.width == 96)
    }
}
