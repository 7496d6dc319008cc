/// Writes uncompressed TIFF files, and the Exif blocks that share their structure.
enum TIFFFixture {
    static func exif(orientation: Int, isBigEndian: Bool = false) -> [UInt8] {
        let number = isBigEndian ? bigEndian : littleEndian
        return join(
            ascii(isBigEndian ? "MM" : "II"), number(42, 2), number(8, 4), number(1, 2), number(274, 2),
            number(3, 2),
            number(1, 4), number(orientation, 2), number(0, 6))
    }

    /// A TIFF file with `data` as its one strip.
    /// The values in `tags` are written as 16-bit numbers, and `profile` as bytes.
    static func file(
        _ width: Int, _ height: Int, data: [UInt8], tags: [Int: [Int]], profile: [UInt8] = [],
        layers: [UInt8] = []
    )
        -> [UInt8]
    {
        var entries = tags.mapValues { (type: 3, count: $0.count, bytes: $0.flatMap { littleEndian($0, 2) }) }
        for (tag, value) in [256: width, 257: height, 273: 8, 278: height, 279: data.count] {
            entries[tag] = (4, 1, littleEndian(value))
        }
        if !profile.isEmpty { entries[34_675] = (7, profile.count, profile) }
        if !layers.isEmpty { entries[37_724] = (7, layers.count, layers) }
        var (body, directory) = (data, littleEndian(entries.count, 2))
        for (tag, entry) in entries.sorted(by: { $0.key < $1.key }) {
            let value =
                entry.bytes.count <= 4
                ? Array((entry.bytes + [0, 0]).prefix(4)) : littleEndian(8 + body.count)
            directory += join(
                littleEndian(tag, 2), littleEndian(entry.type, 2), littleEndian(entry.count), value)
            if entry.bytes.count > 4 { body += entry.bytes }
        }
        return join(ascii("II*\0"), littleEndian(8 + body.count), body, directory, littleEndian(0))
    }
}

/// Writes GIF files whose codes never grow past nine bits, which needs no real compressor.
enum GIFFixture {
    static func frame(
        _ indices: [Int], x: Int = 0, y: Int = 0, width: Int, transparent: Int? = nil,
        isInterlaced: Bool = false
    ) -> [UInt8] {
        let bits = (indices.flatMap { [256, $0] } + [257]).flatMap { code in
            (0..<9).map { UInt8(code >> $0 & 1) }
        }
        let data = stride(from: 0, to: bits.count, by: 8).map {
            bits[$0...].prefix(8).reversed().reduce(0) { $0 << 1 | $1 }
        }
        let place = [x, y, width, indices.count / width].flatMap { littleEndian($0, 2) }
        let control: [UInt8] = transparent.map { [0x21, 0xf9, 4, 1, 0, 0, UInt8($0), 0] } ?? []
        return join(control, [0x2c], place, [isInterlaced ? 0x40 : 0, 8], blocks(data))
    }

    static func profile(_ profile: [UInt8]) -> [UInt8] {
        join([0x21, 0xff, 11], ascii("ICCRGBG1012"), blocks(profile))
    }

    static func file(_ width: Int, _ height: Int, palette: [UInt8], _ parts: [UInt8]...) -> [UInt8] {
        let table = palette + Array(repeating: 0, count: 768 - palette.count)
        return join(
            ascii("GIF89a"), littleEndian(width, 2), littleEndian(height, 2), [0xf7, 0, 0], table,
            parts.flatMap { $0 }, [0x3b])
    }

    private static func blocks(_ data: [UInt8]) -> [UInt8] {
        var blocks: [UInt8] = []
        for start in stride(from: 0, to: data.count, by: 255) {
            let block = data[start...].prefix(255)
            blocks.append(UInt8(block.count))
            blocks += block
        }
        return blocks + [0]
    }
}

/// Wraps the frames that cwebp makes in an extended container.
enum WebPFixture {
    static func chunk(_ type: String, _ body: [UInt8]) -> [UInt8] {
        join(ascii(type), littleEndian(body.count), body, body.count % 2 == 1 ? [0] : [])
    }

    static func file(_ width: Int, _ height: Int, _ chunks: [UInt8]...) -> [UInt8] {
        let canvas = chunk(
            "VP8X", join(littleEndian(0), littleEndian(width - 1, 3), littleEndian(height - 1, 3)))
        return chunk("RIFF", join(ascii("WEBP"), canvas, chunks.flatMap { $0 }))
    }

    static func pixels(_ picture: Picture) throws -> [UInt8] {
        Array(try picture.webP("-lossless").dropFirst(12))
    }

    static func frame(_ picture: Picture, x: Int, y: Int) throws -> [UInt8] {
        let place = [x / 2, y / 2, picture.width - 1, picture.height - 1, 100].flatMap { littleEndian($0, 3) }
        return chunk("ANMF", join(place, [0], try pixels(picture)))
    }
}

extension Picture {
    func tiff(tags: [Int: [Int]] = [:], profile: [UInt8] = []) -> [UInt8] {
        let rgba: [Int: [Int]] = [258: [8, 8, 8, 8], 262: [2], 277: [4], 338: [2]]
        return TIFFFixture.file(
            width, height, data: samples(4), tags: rgba.merging(tags) { $1 }, profile: profile)
    }

    func webP(_ options: String) throws -> [UInt8] {
        try Tool.convert(["in.png": png()], "cwebp \(options) in.png -o out.webp")
    }

    func avif(_ options: String = "", profile: [UInt8] = []) throws -> [UInt8] {
        try Tool.convert(
            ["in.png": png(), "in.icc": profile], "avifenc -s 10 --min 0 --max 0 \(options) in.png out.avif")
    }

    func heic(_ options: String = "", png: [UInt8]? = nil) throws -> [UInt8] {
        try Tool.convert(
            ["in.png": png ?? self.png()], "heif-enc -q 95 -p preset=ultrafast \(options) in.png -o out.heic")
    }
}
