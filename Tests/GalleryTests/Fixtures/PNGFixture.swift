import CFixtureLibraries

/// Writes PNG files from the specification, without libpng.
struct PNGFixture {
    enum ColorType: UInt8, CaseIterable {
        case gray = 0
        case rgb = 2
        case palette = 3
        case grayAlpha = 4
        case rgba = 6

        var channels: Int { [.rgb: 3, .grayAlpha: 2, .rgba: 4][self] ?? 1 }
        var depths: [Int] { [.gray: [1, 2, 4, 8, 16], .palette: [1, 2, 4, 8]][self] ?? [8, 16] }
    }

    var width: Int
    var height: Int
    var type: ColorType
    var depth = 8
    var samples: [Int]
    var isInterlaced = false
    var chunks: [(String, [UInt8])] = []
    var filter: (_ row: Int) -> Int = { _ in 0 }
    var dataChunkSize = 1 << 20

    static func chunk(_ type: String, _ body: [UInt8]) -> [UInt8] {
        let content = ascii(type) + body
        return join(bigEndian(body.count), content, bigEndian(Int(crc32(0, content, uInt(content.count)))))
    }

    static func deflate(_ bytes: [UInt8]) -> [UInt8] {
        var size = compressBound(uLong(bytes.count))
        var output = [UInt8](repeating: 0, count: Int(size))
        compress(&output, &size, bytes, uLong(bytes.count))
        return Array(output.prefix(Int(size)))
    }

    var start: [UInt8] {
        let fields = join(
            bigEndian(width), bigEndian(height), [UInt8(depth), type.rawValue, 0, 0, isInterlaced ? 1 : 0])
        return join([0x89], ascii("PNG\r\n\u{1a}\n"), Self.chunk("IHDR", fields), chunks.flatMap(Self.chunk))
    }

    var bytes: [UInt8] { bytes(holding: Self.deflate(scanlines)) }

    func bytes(holding data: [UInt8]) -> [UInt8] {
        let pieces = stride(from: 0, to: data.count, by: dataChunkSize).map {
            Array(data[$0...].prefix(dataChunkSize))
        }
        return join(start, pieces.flatMap { Self.chunk("IDAT", $0) }, Self.chunk("IEND", []))
    }

    var scanlines: [UInt8] {
        let adam7 = [
            (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2),
        ]
        var output: [UInt8] = []
        for (left, top, across, down) in isInterlaced ? adam7 : [(0, 0, 1, 1)] where left < width {
            var above: [UInt8]?
            for y in stride(from: top, to: height, by: down) {
                let row = pack(
                    stride(from: left, to: width, by: across).flatMap {
                        samples[((y * width + $0) * type.channels)...].prefix(type.channels)
                    })
                output +=
                    [UInt8(filter(y))] + filtered(row, above: above ?? row.map { _ in 0 }, kind: filter(y))
                above = row
            }
        }
        return output
    }

    private func pack(_ values: [Int]) -> [UInt8] {
        guard depth < 8 else { return values.flatMap { bigEndian($0, depth / 8) } }
        var bytes = [UInt8](repeating: 0, count: (values.count * depth + 7) / 8)
        for (index, value) in values.enumerated() {
            bytes[index * depth / 8] |= UInt8(value << (8 - depth - index * depth % 8))
        }
        return bytes
    }

    private func filtered(_ row: [UInt8], above: [UInt8], kind: Int) -> [UInt8] {
        guard kind > 0 else { return row }
        let step = max(type.channels * depth / 8, 1)
        return row.indices.map { index in
            let up = Int(above[index])
            let (left, corner) = index < step ? (0, 0) : (Int(row[index - step]), Int(above[index - step]))
            let paeth = [left, up, corner].min {
                abs(left + up - corner - $0) < abs(left + up - corner - $1)
            }!
            return row[index] &- UInt8([0, left, up, (left + up) / 2, paeth, 0][kind])
        }
    }
}

extension Picture {
    var pngFixture: PNGFixture {
        let type: PNGFixture.ColorType = pixels.allSatisfy { $0.w == 255 } ? .rgb : .rgba
        return PNGFixture(
            width: width, height: height, type: type, samples: samples(type.channels).map(Int.init))
    }

    func png(_ chunks: (String, [UInt8])...) -> [UInt8] {
        var fixture = pngFixture
        fixture.chunks = chunks
        return fixture.bytes
    }
}
