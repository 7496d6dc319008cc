internal import CGalleryShims
import GalleryColor
import GallerySystem

/// Verifies the strips or tiles of a Deflate TIFF. libtiff stops inflating once a strip is full, which is
/// before its checksum, so damage that makes a strip longer would pass.
struct TIFFChecksums {
    private static let deflateCodes: [Int?] = [8, 32_946]
    /// Tiles and a padded last strip may reach this many pixels past the picture.
    private static let overhang: Int = 2048
    private static let stripsAtOnce: Int = 4096

    let source: ByteSource
    let directory: TIFFDirectory
    let header: ImageHeader

    func verify() throws(ImageError) {
        guard Self.deflateCodes.contains(directory[.compression]),
            let offsets = directory.entry(.tileOffsets) ?? directory.entry(.stripOffsets),
            let sizes = directory.entry(.tileByteCounts) ?? directory.entry(.stripByteCounts)
        else { return }
        // Strips may share their data, so without a bound a small file could take hours.
        let sampleBytes = (min(directory[.bitsPerSample] ?? 1, 64) + 7) / 8
        let pixelBytes = min(directory[.samplesPerPixel] ?? 1, 16) * sampleBytes
        var allowance = (2 * header.width + Self.overhang) * (2 * header.height + Self.overhang) * pixelBytes
        let output = Scratch<UInt8>(capacity: 1 << 16)
        let count = min(offsets.count, sizes.count, source.size)
        for first in stride(from: 0, to: count, by: Self.stripsAtOnce) {
            let indices = first..<first + Self.stripsAtOnce
            let strips = zip(
                directory.values(of: offsets, at: indices), directory.values(of: sizes, at: indices))
            for (offset, size) in strips where size > 0 {
                guard isSound(offset..<offset + size, output: output, allowance: &allowance) else {
                    throw .damaged("TIFF", "its compressed data fails its checksum")
                }
            }
        }
    }

    private func isSound(_ strip: Range<Int>, output: Scratch<UInt8>, allowance: inout Int) -> Bool {
        guard let inflater = Inflater(usesISAL: OptionalLibrary.isal.isAvailable) else { return false }
        let isReversed = directory[.fillOrder] == 2
        for stored in source.pieces(of: strip) {
            let piece = isReversed ? stored.map(Self.reversingBits) : stored
            allowance -= piece.count
            let status: gb_inflate_status = piece.withUnsafeBufferPointer { input in
                var buffers = gb_inflate_buffers(
                    input: input.baseAddress, input_size: input.count, output: nil, output_size: 0)
                while allowance > 0 {
                    buffers.output = output.start
                    buffers.output_size = output.capacity
                    let status = inflater.inflate(&buffers)
                    allowance -= output.capacity - buffers.output_size
                    if status != GB_INFLATE_MORE || buffers.output_size > 0 { return status }
                }
                return GB_INFLATE_BAD
            }
            if status != GB_INFLATE_MORE { return status == GB_INFLATE_END }
        }
        return false
    }

    private static func reversingBits(_ byte: UInt8) -> UInt8 {
        (0..<8).reduce(0) { reversed, bit in (reversed << 1) | ((byte >> bit) & 1) }
    }
}
