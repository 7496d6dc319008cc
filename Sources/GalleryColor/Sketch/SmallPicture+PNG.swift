extension SmallPicture {
    static let dataURLStart: String = "data:image/png;base64,"

    /// The picture as a `data:` URL of an uncompressed PNG. Compression would gain little on so few pixels.
    public var dataURL: String { Self.dataURLStart + Base64.text(png) }

    /// The picture as a PNG file, for `UIImage(data: Data(picture.png))` or `NSImage(data:)`.
    public var png: [UInt8] {
        let channels = isOpaque ? 3 : 4
        var rows: [UInt8] = []
        for index in 0..<width * height {
            if index.isMultiple(of: width) { rows.append(0) }  // No filter.
            rows += bytes[4 * index..<4 * index + channels]
        }
        let signature: [UInt8] = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]
        let colorType: UInt8 = channels == 3 ? 2 : 6
        let header: [UInt8] =
            Self.bigEndian(UInt32(width)) + Self.bigEndian(UInt32(height)) + [8, colorType, 0, 0, 0]
        return signature + Self.chunk("IHDR", header) + Self.chunk("IDAT", Self.stored(rows))
            + Self.chunk("IEND", [])
    }

    private static func bigEndian(_ number: UInt32) -> [UInt8] {
        withUnsafeBytes(of: number.bigEndian, Array.init)
    }

    /// A PNG chunk, with its length and checksum.
    private static func chunk(_ type: String, _ body: [UInt8]) -> [UInt8] {
        let polynomial: UInt32 = 0xedb8_8320  // CRC-32's, with its bits reversed.
        let content = Array(type.utf8) + body
        var checksum = UInt32.max
        for byte in content {
            checksum ^= UInt32(byte)
            for _ in 0..<8 { checksum = (checksum >> 1) ^ (polynomial * (checksum & 1)) }
        }
        return bigEndian(UInt32(body.count)) + content + bigEndian(~checksum)
    }

    /// A zlib stream: uncompressed blocks, each with its length and its complement, and then an Adler-32.
    private static func stored(_ data: [UInt8]) -> [UInt8] {
        let modulus: UInt32 = 65_521
        var stream: [UInt8] = [0x78, 0x01]
        for start in stride(from: 0, to: data.count, by: Int(UInt16.max)) {
            let block = data[start...].prefix(Int(UInt16.max))
            let length = [UInt8(block.count & 255), UInt8(block.count >> 8)]
            stream.append(block.endIndex == data.count ? 1 : 0)
            stream += length + length.map(~)
            stream += block
        }
        var low: UInt32 = 1
        var high: UInt32 = 0
        for byte in data {
            low = (low + UInt32(byte)) % modulus
            high = (high + low) % modulus
        }
        return stream + bigEndian(high << 16 | low)
    }
}
