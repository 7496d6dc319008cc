import Foundation
import GalleryColor
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

@Suite(.needs(.de265, .heif, tools: "heif-enc")) struct HEICTests {
    static let colors: [Levels] = [[220, 30, 30], [30, 220, 30], [30, 30, 220], [240, 240, 240]]

    func tile(_ levels: Levels, size: Int = 64) throws -> HEIFFixture.Coded {
        try HEIFFixture.Coded(.flat(UInt8(levels.x), UInt8(levels.y), UInt8(levels.z), size: size))
    }

    /// A grid of 2×2 tiles, in which the right-hand tiles show only 32 columns.
    func grid(_ properties: [[UInt8]] = [], change: (inout [HEIFFixture.Coded]) -> Void = { _ in }) throws
        -> HEIFFixture
    {
        var tiles = try Self.colors.map { try tile($0) }
        change(&tiles)
        var file = HEIFFixture()
        file.addGrid(
            tiles.map { file.add($0) }, columns: 2, width: 96, height: 128, [HEIFFixture.codes()] + properties
        )
        return file
    }

    var gridMean: Levels { (2 * (Self.colors[0] + Self.colors[2]) + Self.colors[1] + Self.colors[3]) / 6 }

    /// The mean color from each available HEVC decoder and from libheif, or nil where one refuses the file.
    func means(of bytes: [UInt8]) -> [SRGBColor?] {
        withSource(bytes) { source in
            let limits = ImageLimits(pixels: 1 << 22)
            let container = try? HEIFContainer(source: source, title: "HEIC")
            func mean(_ header: ImageHeader, _ decode: (PixelPipeline) throws -> Void) throws -> SRGBColor? {
                var tally = ColorTally(method: .mean)
                try decode(PixelPipeline(header: header) { run, _ in tally.add(run) })
                return tally.measurement.color
            }
            let byTile: [SRGBColor?] = HEVCCodec.Backend.allCases.filter(\.library.isAvailable).map {
                backend in
                guard let container,
                    let picture = try? TiledPicture(
                        item: container.primary, in: container, codec: HEVCCodec(backend: backend),
                        limits: limits)
                else { return nil }
                return try? mean(picture.header, picture.decode)
            }
            let library = try? HEIFLibraryReader(source: source, container: container, limits: limits)
            return byTile + [library.flatMap { try? mean($0.header, $0.decode) }]
        }
    }

    @Test(.needs(.avcodec)) func everyReaderGivesAGridsColor() throws {
        let found = means(of: try grid().bytes)
        #expect(found.count == 3)
        for color in found { expectColor(color, near: gridMean, within: 1.5) }
    }

    @Test func referencesWithTwoTargetsAreNoObstacle() throws {
        var file = try grid()
        let matte = file.add(
            try tile([9, 9, 9]),
            [HEIFFixture.box("auxC", bigEndian(0), ascii("urn:com:apple:photo:2020:aux:semanticskymatte\0"))])
        let toneMap = file.add("tmap", data: [0], size: (96, 128), [])
        file.refer("auxl", from: matte, to: [file.primary, toneMap])
        for color in means(of: file.bytes) { expectColor(color, near: gridMean, within: 1.5) }
    }

    @Test func turnsAndMirrorsApplyInOrder() throws {
        let turn = HEIFFixture.box("irot", [1])
        let (flip, mirror) = (HEIFFixture.box("imir", [0]), HEIFFixture.box("imir", [1]))
        // Each case gives the tile that ends up at the top left. The rotation is counterclockwise.
        let cases: [([[UInt8]], Int)] = [
            ([turn], 1), ([flip], 2), ([mirror], 1), ([turn, mirror], 3), ([mirror, turn], 0),
        ]
        for (properties, corner) in cases {
            let record = try analyze(
                grid(properties).bytes, MeasureOptions(region: ImageRegion("0,0,0.2,0.2")!))
            expectColor(record.color, near: Self.colors[corner], within: 2)
            #expect(record.width == (properties.contains(turn) ? 128 : 96))
        }
    }

    @Test func aCutOrBrokenGridIsNeverOK() throws {
        let bytes = try grid().bytes
        for lost in [1, 20, 60] { expectRefusal(bytes.dropLast(lost), .truncated, saying: "HEIC") }
        let withoutSlice = try grid { $0[2].data = bigEndian(3) + [0x4e, 1, 0] }
        #expect(means(of: withoutSlice.bytes).allSatisfy { $0 == nil })
    }

    /// A small picture's slice data, given a larger picture's parameters, leaves some pixels undecoded.
    @Test(arguments: ["-p x265:sao=0", "-p x265:sao=1"]) func aSliceThatEndsEarlyIsFound(options: String)
        throws
    {
        let whole = try HEIFFixture.Coded(.flat(200, 90, 60, size: 128), options: options)
        var short = whole
        short.data = try HEIFFixture.Coded(Picture(128, 64) { _, _ in [200, 90, 60, 255] }, options: options)
            .data
        var file = HEIFFixture()
        file.addGrid(
            [file.add(whole), file.add(whole), file.add(short)], columns: 3, width: 384, height: 128)
        #expect(means(of: file.bytes).allSatisfy { $0 == nil })
    }

    /// A picture this large goes to libavcodec, which leaves zeros that look like black or transparency.
    @Test(.needs(.avcodec), arguments: [false, true]) func soIsOneInAGrayOrAnAlphaPlane(isAlpha: Bool) throws
    {
        func gray(height: Int) throws -> HEIFFixture.Coded {
            let samples = [Int](repeating: 200, count: 512 * height)
            let png = PNGFixture(width: 512, height: height, type: .gray, samples: samples).bytes
            let file = try Tool.convert(["a.png": png], "heif-enc a.png -o a.heic")
            return HEIFFixture.Coded(file: file, configuration: "hvcC", width: 512, height: height)
        }
        func photo(withLastPlane last: HEIFFixture.Coded) throws -> [UInt8] {
            var file = HEIFFixture()
            let planes = Array(repeating: whole, count: 8) + [last]
            let tiles = planes.map { file.add(isAlpha ? color : $0) }
            file.addGrid(tiles, columns: 3, width: 1536, height: 1536)
            let kind = HEIFFixture.box("auxC", bigEndian(0), ascii("urn:mpeg:hevc:2015:auxid:1\0"))
            for (tile, plane) in zip(tiles, planes) where isAlpha {
                file.refer("auxl", from: file.add(plane, [kind]), to: [tile])
            }
            return file.bytes
        }
        let (whole, color) = try (gray(height: 512), tile([200, 200, 200], size: 512))
        var short = whole
        short.data = try gray(height: 256).data
        expectColor(try analyze(photo(withLastPlane: whole)).color, near: [200, 200, 200], within: 1.5)
        expectRefusal(try photo(withLastPlane: short), .corrupt, saying: "HEIC")
    }

    /// libheif would fill the gaps from uninitialized memory.
    @Test func aGridWithGapsNeverReachesLibheif() throws {
        let coded = try tile([200, 90, 60])
        let halfSize = HEIFFixture.box("clap", [32, 1, 32, 1, 0, 1, 0, 1].flatMap { bigEndian($0) })
        var cropped = HEIFFixture()
        cropped.addGrid(
            [cropped.add(coded), cropped.add(coded, [halfSize])], columns: 2, width: 128, height: 64)
        expectRefusal(cropped.bytes, .unsupported, saying: "cropped")

        var twoPictures = coded
        twoPictures.data += coded.data
        var file = HEIFFixture()
        let inner = file.add(twoPictures)
        file.primary = file.add("iden", data: [], size: (64, 64), [])
        file.refer("dimg", from: file.primary, to: [inner])
        expectRefusal(file.bytes, .unsupported, saying: "unusual way")
    }

    @Test func colorThatOnlyTheStreamStatesApplies() throws {
        var file = HEIFFixture()
        let options = "-p x265:colorprim=bt2020 -p x265:transfer=smpte2084"
        file.add(try HEIFFixture.Coded(.flat(99, 99, 99, size: 64), options: options), [])
        #expect(try analyze(file.bytes).warnings.map(\.code) == [.highDynamicRange])
    }

    @Test func aPictureLargerThanItsHeaderIsRefused() throws {
        var coded = try tile([9, 9, 9], size: 512)
        coded.size = (64, 64)
        var file = HEIFFixture()
        file.add(coded)
        expectRefusal(file.bytes, .corrupt, saying: "512×512")

        // Data that claims to be in another file cannot be checked, and libheif would decode it all the same.
        var elsewhere = file.bytes
        let locations = try #require(elsewhere.firstRange(of: ascii("iloc"))).upperBound
        elsewhere[locations + (elsewhere[locations] == 0 ? 10 : 12)] = 0x80
        expectRefusal(elsewhere, .corrupt, saying: "no data in this file")
    }

    @Test(.needs(.avif, tools: "avifenc")) func soIsAnAVIFs() throws {
        var file = HEIFFixture()
        file.add(
            HEIFFixture.Coded(
                file: try Picture.flat(9, 9, 9, size: 512).avif(), configuration: "av1C", width: 64,
                height: 64))
        expectRefusal(file.bytes, .corrupt, saying: "larger than its header")
    }

    @Test(.needs(.avif, .dav1d, tools: "avifenc")) func alphaByTileIsRead() throws {
        func coded(_ level: UInt8, _ options: String) throws -> HEIFFixture.Coded {
            HEIFFixture.Coded(
                file: try Picture.flat(level, level, level, size: 64).avif(options), configuration: "av1C",
                width: 64, height: 64)
        }
        var file = HEIFFixture()
        let color = try coded(200, "")
        let tiles = [file.add(color), file.add(color)]
        file.addGrid(tiles, columns: 2, width: 128, height: 64)
        let kind = HEIFFixture.box(
            "auxC", bigEndian(0), ascii("urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0"))
        for tile in tiles { file.refer("auxl", from: file.add(try coded(51, "-y 400"), [kind]), to: [tile]) }
        let record = try analyze(file.bytes)
        #expect(record.warnings.map(\.code) == [])
        #expect(record.coverage == 0.2)
        // A version of libavif that cannot read the file must report an error.
        withSource(file.bytes) { source in
            var tally = ColorTally(method: .mean)
            do throws(ImageError) {
                let container = try HEIFContainer(source: source, title: "AVIF")
                let reader = try AVIFLibraryReader(
                    source: source, container: container, limits: ImageLimits(pixels: 1 << 20))
                _ = try reader.decode(into: PixelPipeline { run, _ in tally.add(run) })
                #expect(abs(tally.measurement.coverage - 0.2) < 0.001)
            } catch {
                #expect(error.code == .missingLibrary)
            }
        }
    }

    @Test func aPhotoOfTwoHundredMegapixelsOpens() throws {
        var file = HEIFFixture()
        let coded = try tile([200, 90, 60], size: 512)
        file.addGrid((0..<32 * 24).map { _ in file.add(coded) }, columns: 32, width: 16_320, height: 12_240)
        expectColor(try surveyedMean(of: file.bytes), near: [200, 90, 60], within: 1.5)
    }

    @Test func onlyAThumbnailThatAgreesIsUsed() throws {
        func record(thumbnail levels: Levels, _ properties: [[UInt8]] = [HEIFFixture.codes()]) throws
            -> ImageRecord
        {
            var file = HEIFFixture()
            let coded = try tile([200, 90, 60])
            file.addGrid((0..<4).map { _ in file.add(coded) }, columns: 2, width: 128, height: 128)
            file.refer("thmb", from: file.add(try tile(levels), properties), to: [file.primary])
            return try Run(
                ["analyze", "-", "--use-thumbnails", "--include", "accent", "-f", "jsonl"], input: file.bytes
            ).records()[0]
        }
        let used = try record(thumbnail: [203, 93, 63])
        #expect(used.isFromThumbnail)
        #expect(used.width == 128)
        expectColor(used.accent, near: [203, 93, 63], within: 1.5)
        let unfit = [
            try record(thumbnail: [160, 90, 60]),
            try record(thumbnail: [200, 90, 60], [HEIFFixture.codes(primaries: 12)]),
            try record(thumbnail: [200, 90, 60], [HEIFFixture.codes(), HEIFFixture.box("irot", [2])]),
        ]
        for record in unfit {
            #expect(!record.isFromThumbnail)
            expectColor(record.color, near: [200, 90, 60], within: 1.5)
        }
    }

    @Test func damagedGridsNeverTrap() throws { try MutationTests().mutate(grid().bytes, seed: 16) }

    @Test(.needs(.avcodec, .de265)) func theDecoderDoesNotDependOnEarlierFiles() {
        #expect(HEVCCodec.Backend.best(forPixels: 12_000_000) == .libavcodec)
        #expect(HEVCCodec.Backend.best(forPixels: 4096) == .libde265)
    }
}
