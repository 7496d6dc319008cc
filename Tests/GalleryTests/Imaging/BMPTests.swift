import GalleryColor
import GalleryImaging
import GallerySystem
import Testing

@testable import GalleryCodecs

struct BMPTests {
    /// A BMP file. `fields` are the info header's 32-bit fields, starting with the compression.
    static func file(
        _ width: Int, _ height: Int, bits: Int, fields: [Int] = [], headerSize: Int = 40, table: [UInt8] = [],
        data: [UInt8], trailer: [UInt8] = []
    ) -> [UInt8] {
        let start = join(
            littleEndian(headerSize), littleEndian(width), littleEndian(height), [1, 0], littleEndian(bits, 2)
        )
        let header = (start + fields.flatMap { littleEndian($0) } + Array(repeating: 0, count: 124)).prefix(
            headerSize)
        let dataStart = 14 + headerSize + table.count
        return join(
            ascii("BM"), littleEndian(dataStart + data.count), littleEndian(0), littleEndian(dataStart),
            Array(header), table, data, trailer)
    }

    let redAndBlue: [UInt8] = [0, 0, 240, 0, 240, 0, 0, 0]

    @Test func palettesAndBitFields() throws {
        let masks565 = [0xf800, 0x7e0, 0x1f].flatMap { littleEndian($0) }
        let cases: [([UInt8], Levels)] = [
            (Self.file(4, 1, bits: 1, table: redAndBlue, data: [0b0001_0000, 0, 0, 0]), [180, 0, 60]),
            (Self.file(3, 1, bits: 4, table: redAndBlue, data: [0x01, 0x10, 0, 0]), [80, 0, 160]),
            (Self.file(1, 2, bits: 24, data: [10, 20, 30, 0, 30, 40, 50, 0]), [40, 30, 20]),
            (Self.file(1, 1, bits: 16, data: littleEndian(31 << 10 | 31)), [255, 0, 255]),
            (
                Self.file(1, 1, bits: 16, fields: [3], table: masks565, data: littleEndian(21 << 5)),
                [0, 85, 0]
            ),
            (Self.file(1, 1, bits: 32, data: [1, 2, 3, 0]), [3, 2, 1]),
        ]
        for (index, (bytes, expected)) in cases.enumerated() {
            expectColor(try analyze(bytes).color, near: expected, "\(index)")
        }
        expectRefusal(cases[2].0.dropLast(2), .truncated, saying: "BMP")
        expectRefusal(Self.file(90_000, 90_000, bits: 24, data: []), .tooLarge, saying: "limit")
    }

    @Test func rowsRunUpUnlessTheHeightIsNegative() throws {
        for (height, top) in [(2, "#0000f0"), (-2, "#f00000")] {
            let bytes = Self.file(1, height, bits: 8, table: redAndBlue, data: [0, 0, 0, 0, 1, 0, 0, 0])
            #expect(try analyze(bytes, MeasureOptions(region: .top)).color?.hex == top)
        }
    }

    @Test func alphaCountsUnlessItIsAllZero() throws {
        let fields = [3, 0, 0, 0, 0, 0, 0xff_0000, 0xff00, 0xff, 0xff00_0000]
        for (alpha, coverage, red) in [(UInt8(255), 0.5, 200.0), (0, 1, 100)] {
            let record = try analyze(
                Self.file(
                    2, 1, bits: 32, fields: fields, headerSize: 108, data: [0, 0, 200, alpha, 0, 0, 0, 0]))
            expectColor(record.color, near: [red, 0, 0])
            #expect(record.coverage == coverage)
        }
    }

    @Test func runLengths() throws {
        // The data: a run of four red pixels, a skip of one, the literal pixels blue, red and blue, the end.
        let runs = Self.file(
            4, 4, bits: 8, fields: [1], table: redAndBlue,
            data: [4, 0, 0, 0, 0, 2, 1, 0, 0, 3, 1, 0, 1, 0, 0, 1])
        let record = try analyze(runs)
        expectColor(record.color, near: Levels(5, 0, 2) * 240.0 / 7.0)
        #expect(record.coverage == 7.0 / 16)
        expectColor(
            try analyze(Self.file(3, 1, bits: 4, fields: [2], table: redAndBlue, data: [3, 0x01])).color,
            near: [160, 0, 80])
        expectRefusal(
            Self.file(4, 1, bits: 8, fields: [1], table: redAndBlue, data: [9, 0]), .corrupt, saying: "run")
        try MutationTests().mutate(runs, seed: 17)
    }

    @Test func anEmbeddedProfileApplies() throws {
        let profile = ProfileFixture.displayP3
        let fields =
            Array(repeating: 0, count: 10) + [0x4d42_4544] + Array(repeating: 0, count: 13) + [
                124 + 4, profile.count,
            ]
        let bytes = Self.file(
            1, 1, bits: 24, fields: fields, headerSize: 124, data: [60, 120, 200, 0], trailer: profile)
        expectColor(try analyze(bytes).color, near: ProfileFixture.srgb(fromP3: [200, 120, 60]), within: 0.6)
        try MutationTests().mutate(bytes, seed: 18)
    }
}
