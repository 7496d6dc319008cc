import GalleryColor

/// Reads the flattened composite of a Photoshop file, a row at a time. No maintained library does only that.
struct PhotoshopDecoder: FileDecoder {
    private let source: ByteSource
    private let structure: PhotoshopStructure

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try PhotoshopStructure(source: source, limits: limits)
    }

    var header: ImageHeader { structure.header }

    private var rowSize: Int { header.width * structure.layout.bits / 8 }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        let compression = source.bytes(at: structure.compositeStart, count: 2).integer(at: 0, size: 2)
        guard compression <= 1 else {
            throw ImageError(.unsupported, "a Photoshop composite with ZIP compression is not read")
        }
        let isPacked = compression == 1
        let starts = try rowStarts(isPacked: isPacked)
        var layout = structure.mode == .indexed ? .rgba : structure.layout
        layout.bits = 16
        let pixels = Scratch<UInt16>(capacity: header.width * layout.channels)
        for y in 0..<header.height {
            for channel in 0..<structure.layout.channels {
                let index = channel * header.height + y
                let stored = source.bytes(in: starts[index]..<starts[index + 1])
                place(
                    isPacked ? try unpacked(stored) : stored, in: pixels.start + channel,
                    spacing: layout.channels)
            }
            if structure.layout.hasAlpha { removeWhite(from: pixels.start, channels: layout.channels) }
            try sink.add(
                SampleRun(start: pixels.start, count: header.width, layout: layout), at: RunPlacement(y: y))
        }
        withExtendedLifetime(pixels) {}
        return .whole
    }

    /// Where each row of each channel starts, and the last one ends. Packed rows follow a table of sizes.
    private func rowStarts(isPacked: Bool) throws(ImageError) -> [Int] {
        let rows = structure.layout.channels * header.height
        let entrySize = isPacked ? (structure.isLarge ? 4 : 2) : 0
        let table = source.bytes(at: structure.compositeStart + 2, count: rows * entrySize)
        var starts = [structure.compositeStart + 2 + structure.channels * header.height * entrySize]
        for row in 0..<rows {
            starts.append(
                starts[row] + (isPacked ? table.integer(at: row * entrySize, size: entrySize) : rowSize))
        }
        guard starts[rows] <= source.size else { throw .cutShort("Photoshop") }
        return starts
    }

    /// PackBits: a code n below 128 precedes n + 1 literal bytes, and one above 128 a byte to repeat.
    private func unpacked(_ packed: [UInt8]) throws(ImageError) -> [UInt8] {
        var row: [UInt8] = []
        var rest = packed[...]
        while row.count < rowSize, let code = rest.popFirst().map(Int.init) {
            if code < 128 {
                row += rest.prefix(code + 1)
                rest = rest.dropFirst(code + 1)
            } else if code > 128, let byte = rest.popFirst() {
                row += repeatElement(byte, count: 257 - code)
            }
        }
        guard row.count == rowSize else { throw .damaged("Photoshop", "a row does not unpack to its width") }
        return row
    }

    /// Writes one channel's samples, at 16 bits, into their pixels.
    private func place(_ row: [UInt8], in output: UnsafeMutablePointer<UInt16>, spacing: Int) {
        let size = structure.layout.bits / 8
        for x in 0..<row.count / size {
            // The low byte of an 8-bit sample is the same as its high one.
            output[x * spacing] = UInt16(row[x * size]) << 8 | UInt16(row[x * size + size - 1])
            guard structure.mode == .indexed else { continue }
            for color in 0..<3 {
                output[x * spacing + color] =
                    257 * UInt16(structure.palette.integer(at: 256 * color + Int(row[x])))
            }
            output[x * spacing + 3] = Int(row[x]) == structure.transparentIndex ? 0 : .max
        }
    }

    /// Undoes the white matte that Photoshop puts under the composite for programs without alpha.
    private func removeWhite(from pixels: UnsafeMutablePointer<UInt16>, channels: Int) {
        let white = Int(UInt16.max)
        for first in stride(from: 0, to: header.width * channels, by: channels) {
            let alpha = max(Int(pixels[first + channels - 1]), 1)
            for index in first..<first + channels - 1 {
                pixels[index] = UInt16(clamping: white - (white - Int(pixels[index])) * white / alpha)
            }
        }
    }
}

extension ImageFormat {
    static let photoshop = ImageFormat(
        id: "psd", title: "Photoshop", extensions: ["psd", "psb"], isDefault: false,
        decoder: PhotoshopDecoder.self, findMetadata: { $0.findInPhotoshop($1) },
        matches: { $0.head.has("8BPS") })
}
