import CGalleryShims
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct InflaterTests {
    /// Inflates `stream`, fed in pieces of random sizes. Returns nil if it is damaged or does not end.
    func inflate(_ stream: [UInt8], random: inout SeededRandom) throws -> [UInt8]? {
        try #require(OptionalLibrary.isal.isAvailable)
        let inflater = try #require(Inflater(usesISAL: true))
        let (room, piece) = (Scratch<UInt8>(capacity: 4096), random.pick([1, 5, 4096]))
        var (contents, position) = ([UInt8](), 0)
        for _ in 0..<10_000 {
            let status = stream[position...].prefix(random.int(1...piece)).withUnsafeBufferPointer { input in
                var buffers = gb_inflate_buffers(
                    input: input.baseAddress, input_size: input.count, output: room.start,
                    output_size: random.int(1...300))
                let status = inflater.inflate(&buffers)
                contents += UnsafeBufferPointer(start: room.start, count: buffers.output - room.start)
                position += input.count - buffers.input_size
                return status
            }
            if status != GB_INFLATE_MORE { return status == GB_INFLATE_END ? contents : nil }
        }
        return nil
    }

    @Test(.needs(.isal)) func findsTheHeaderAndChecksumWhereverPiecesEnd() throws {
        var random = SeededRandom(1)
        for _ in 0..<60 {
            let mask = random.pick([1, 15, 255] as [UInt8])
            let contents = random.bytes(random.int(0...700)).map { $0 & mask }
            var stream = PNGFixture.deflate(contents)
            #expect(try inflate(stream + random.bytes(random.pick([0, 9])), random: &random) == contents)
            stream[random.pick([0, 1, stream.count - 4, stream.count - 1])] ^= 1 << random.int(0...7)
            #expect(try inflate(stream, random: &random) == nil)
        }
    }

    @Test(arguments: Kernels.allCases) func adlerChecksumFollowsItsDefinition(kernels: Kernels) {
        var random = SeededRandom(2)
        for bytes in [0, 1, 63, 64, 1000, 40_001].map({ random.bytes($0) }) + [
            [UInt8](repeating: 255, count: 50_000)
        ] {
            let (low, high) = bytes.reduce((65_520, 65_520)) { sums, byte in
                ((sums.0 + Int(byte)) % 65_521, (sums.1 + sums.0 + Int(byte)) % 65_521)
            }
            #expect(
                gb_adler32(0xfff0_fff0, bytes, bytes.count, kernels == .portable) == UInt32(high << 16 | low))
        }
    }
}
