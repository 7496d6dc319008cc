/// Icons, Photoshop files and camera raw, written from their specifications.
extension Picture {
    private static func little(_ value: Int, _ size: Int = 4) -> [UInt8] { bigEndian(value, size).reversed() }

    /// An icon's bitmap, whose width must be a multiple of 32. At 24 bits, only its mask has the transparency.
    func iconBitmap(depth: Int) -> [UInt8] {
        var bytes = join(
            Self.little(40), Self.little(width), Self.little(2 * height), Self.little(1, 2),
            Self.little(depth, 2))
        bytes += repeatElement(0, count: 24)
        let rows = (0..<height).reversed().flatMap { pixels[($0 * width)...].prefix(width) }
        for pixel in rows { bytes += [pixel.z, pixel.y, pixel.x, pixel.w].prefix(depth / 8) }
        for first in stride(from: 0, to: rows.count, by: 8) {
            bytes.append(rows[first..<first + 8].reduce(0) { $0 << 1 | ($1.w == 0 ? 1 : 0) })
        }
        return bytes
    }

    static func icon(_ entries: [(side: Int, depth: Int, data: [UInt8])]) -> [UInt8] {
        var bytes = join([0, 0, 1, 0], little(entries.count, 2))
        var offset = 6 + 16 * entries.count
        for (side, depth, data) in entries {
            bytes += join(
                little(side, 1), little(side, 1), [0, 0, 1, 0], little(depth, 2), little(data.count),
                little(offset))
            offset += data.count
        }
        return bytes + entries.flatMap(\.data)
    }

    /// A Photoshop file in RGB with a fourth channel, which is alpha only if the layer count is negative.
    func photoshop(isLarge: Bool = false, depth: Int = 8, isPacked: Bool = true, layers: Int = -1) -> [UInt8]
    {
        let wide = isLarge ? 8 : 4
        var rows: [[UInt8]] = []
        for channel in 0..<4 {
            for y in 0..<height {
                let row = (0..<width).flatMap { x -> [UInt8] in
                    let cover = channel == 3 || layers > 0 ? 1 : Double(self[x, y].w) / 255
                    let level = Double(self[x, y][channel]) * cover + 255 * (1 - cover)
                    return bigEndian(Int((level * (depth == 8 ? 1 : 257)).rounded()), depth / 8)
                }
                let isRun = row.allSatisfy { $0 == row[0] }
                rows.append(
                    !isPacked ? row : isRun ? [UInt8(257 - row.count), row[0]] : [UInt8(row.count - 1)] + row)
            }
        }
        let head = join(
            ascii("8BPS"), [0, isLarge ? 2 : 1], bigEndian(4, 8), bigEndian(height), bigEndian(width),
            bigEndian(depth, 2), [0, 3])
        let resources = join(bigEndian(16), ascii("8BIM"), [4, 0, 1, 65], bigEndian(3), [1, 2, 3, 0])
        let section = join(bigEndian(wide + 2, wide), bigEndian(2, wide), bigEndian(layers, 2))
        let table = isPacked ? rows.flatMap { bigEndian($0.count, wide / 2) } : []
        return join(
            head, bigEndian(0), resources, section, [0, isPacked ? 1 : 0], table, Array(rows.joined()))
    }

    /// A DNG with black sensor data, and this picture as its JPEG preview.
    func dng(orientation: Int) -> [UInt8] {
        func directory(_ entries: [(tag: Int, type: Int, count: Int, value: Int)]) -> [UInt8] {
            let table = entries.flatMap {
                join(Self.little($0, 2), Self.little($1, 2), Self.little($2), Self.little($3))
            }
            return join(Self.little(entries.count, 2), table, Self.little(0))
        }
        let preview = jpeg
        let sensorSize = 2 * width * height
        let size = [(256, 4, 1, width), (257, 4, 1, height)]
        let sensor = directory(
            [(254, 4, 1, 0)] + size + [
                (258, 3, 1, 16), (259, 3, 1, 1), (262, 3, 1, 32_803), (273, 4, 1, 600), (277, 3, 1, 1),
                (279, 4, 1, sensorSize), (33_421, 3, 2, 0x20002), (33_422, 1, 4, 0x0201_0100),
            ])
        let first = directory(
            [(254, 4, 1, 1)] + size + [
                (258, 3, 1, 8), (259, 3, 1, 7), (262, 3, 1, 6), (271, 2, 4, 0x434241), (272, 2, 4, 0x464544),
                (273, 4, 1, 600 + sensorSize), (274, 3, 1, orientation), (277, 3, 1, 3),
                (279, 4, 1, preview.count), (330, 4, 1, 300), (50_706, 1, 4, 0x0401),
            ])
        var bytes = join(ascii("II*\0"), Self.little(8), first)
        bytes += repeatElement(0, count: 300 - bytes.count) + sensor
        bytes += repeatElement(0, count: 600 + sensorSize - bytes.count)
        return bytes + preview
    }

    /// The picture as a CgBI file, the variant of PNG that Xcode writes.
    var cgBI: [UInt8] {
        let samples = pixels.flatMap { pixel in
            [pixel.z, pixel.y, pixel.x, 255].map { (Int($0) * Int(pixel.w) + 127) / 255 }
        }
        let fixture = PNGFixture(width: width, height: height, type: .rgba, samples: samples)
        var bytes = fixture.bytes(holding: PNGFixture.deflate(fixture.scanlines).dropFirst(2).dropLast(4))
        bytes.insert(contentsOf: PNGFixture.chunk("CgBI", [0x50, 0, 0x20, 2]), at: 8)
        return bytes
    }
}
