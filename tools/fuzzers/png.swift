internal import CGalleryShims
import GalleryImaging

/// Gives every chunk its right checksum. Otherwise the checksum test would reject every mutation.
private func repairChecksums(_ bytes: inout [UInt8]) {
    var start = 8
    while case let end = start + 8 + bytes.integer(at: start, size: 4), end + 4 <= bytes.count {
        let checksum = gb_crc32(false, 0, Array(bytes[start + 4..<end]), end - start - 4)
        for index in 0..<4 { bytes[end + index] = UInt8(truncatingIfNeeded: checksum >> (24 - 8 * index)) }
        start = end + 4
    }
}

/// Requires the fast reader's rows to be libpng's, even in a file that it gives up on later.
func fuzzPNG(_ start: UnsafeRawPointer, _ count: Int) -> CInt {
    var bytes = [UInt8](UnsafeRawBufferPointer(start: start, count: count))
    repairChecksums(&bytes)
    bytes.withUnsafeBytes { bytes in
        let (source, limits) = (ByteSource(borrowing: bytes), ImageLimits(pixels: 1 << 16))
        guard let structure = try? PNGStructure(source: source, limits: limits) else { return }
        func rows(_ deliver: (PixelPipeline) throws -> Void) -> [SIMD4<Int64>] {
            var sums: [SIMD4<Int64>] = []
            try? deliver(
                PixelPipeline(header: structure.header) { run, _ in
                    sums.append(run.weightedSums)
                })
            return sums
        }
        let reference = rows {
            _ = try PNGDecoder(source: source, limits: limits).decode(into: $0)
        }
        for (kernels, usesISAL) in [(Kernels.fastest, OptionalLibrary.isal.isAvailable), (.portable, false)] {
            let fast = rows(
                PNGRowReader(source: source, structure: structure, kernels: kernels, usesISAL: usesISAL)
                    .deliverRows)
            precondition(zip(fast, reference).allSatisfy(==))
        }
    }
    return 0
}
