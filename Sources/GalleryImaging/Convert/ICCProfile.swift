import GalleryCodecs
import GalleryColor

/// An ICC profile, as defined by ICC.1:2022. Most are three curves and a matrix, and those need no library.
struct ICCProfile {
    private static let headerSize: Int = 128
    private static let entrySize: Int = 12
    /// Little CMS and browsers refuse a profile with more tags.
    private static let mostTags: Int = 100
    /// How many bytes of the description tag are read, which is enough for any profile's name.
    private static let longestName: Int = 256

    let bytes: [UInt8]

    /// Nil if the header is damaged.
    init?(bytes: [UInt8]) {
        let tagCount = bytes.integer(at: Self.headerSize, size: 4)
        guard bytes.has("acsp", at: 36), tagCount <= Self.mostTags,
            bytes.count >= Self.headerSize + 4 + Self.entrySize * tagCount
        else { return nil }
        self.bytes = bytes
    }

    /// Whether the profile's data color space has this signature, such as "RGB ".
    func isFor(_ pixels: String) -> Bool { bytes.has(pixels, at: 16) }

    /// The profile's curves and matrix, unless it converts through look-up tables, which take precedence.
    var matrixSpace: MatrixSpace? {
        guard bytes.has("XYZ ", at: 20), tag("A2B0") == nil else { return nil }
        if isFor("GRAY"), let curve = tag("kTRC").flatMap(ICCCurve.init) {
            return MatrixSpace(light: { curve.light($1) }, toLinearSRGB: Matrix3(diagonal: .one))
        }
        let curves = ["rTRC", "gTRC", "bTRC"].compactMap { tag($0).flatMap(ICCCurve.init) }
        let primaries = ["rXYZ", "gXYZ", "bXYZ"].compactMap(point)
        guard isFor("RGB "), curves.count == 3, primaries.count == 3 else { return nil }
        let toXYZ = Matrix3(rows: primaries[0], primaries[1], primaries[2]).transposed
        return MatrixSpace(
            light: { curves[$0].light($1) }, toLinearSRGB: Primaries.linearSRGBFromXYZ * toXYZ)
    }

    /// A tag's bytes, starting with its type signature. Nil if the tag is missing or truncated.
    func tag(_ name: String) -> [UInt8]? {
        let tagCount = bytes.integer(at: Self.headerSize, size: 4)
        let entries = (0..<tagCount).map { Self.headerSize + 4 + Self.entrySize * $0 }
        guard let entry = entries.first(where: { bytes.has(name, at: $0) }) else { return nil }
        let start = bytes.integer(at: entry + 4, size: 4)
        let end = start + bytes.integer(at: entry + 8, size: 4)
        return start < end && end <= bytes.count ? Array(bytes[start..<end]) : nil
    }

    /// Whether the profile's name indicates PQ or HLG, the two HDR transfer curves.
    var isNamedHighRange: Bool {
        guard let tag = tag("desc") else { return false }
        // Version 4 stores the name in UTF-16, after a longer header than version 2 has.
        let isUnicode = tag.has("mluc")
        let text = tag.prefix(Self.longestName).dropFirst(isUnicode ? tag.integer(at: 24, size: 4) : 12)
        return Self.namesHighRange(isUnicode ? text.filter { $0 != 0 } : Array(text))
    }

    private func point(_ name: String) -> SIMD3<Double>? {
        guard let tag = tag(name), tag.has("XYZ "), tag.count >= 20 else { return nil }
        return SIMD3(tag.fixedPoint(at: 8), tag.fixedPoint(at: 12), tag.fixedPoint(at: 16))
    }

    /// Whether a name has the word PQ or HLG, or cites BT.2100. Monitor models like LCD2100 or PQ321 do not.
    private static func namesHighRange(_ name: [UInt8]) -> Bool {
        let words = String(decoding: name, as: UTF8.self).uppercased().split { !$0.isLetter && !$0.isNumber }
        let curves = ["PQ", "HLG"]
        let citations = ["BT2100", "REC2100", "ITUR2100"] + curves.flatMap { ["2100" + $0, "2020" + $0] }
        let runTogether = Array(words.joined().utf8)
        return words.contains { curves.contains(String($0)) }
            || citations.contains(where: runTogether.mentions)
    }
}
