import GalleryCodecs
import GalleryColor

/// The wide-gamut color space of phones and Macs. It has sRGB's transfer curve.
enum DisplayP3 {
    private static let toXYZ: Matrix3 = Primaries.displayP3.toXYZ
    static let fromLinearSRGB: Matrix3 = toXYZ.inverse * Primaries.srgb.toXYZ

    /// The Display P3 levels, from 0 to 255, of an sRGB color.
    static func levels(of color: SRGBColor) -> SIMD3<Double> {
        let light = fromLinearSRGB * SIMD3([color.red, color.green, color.blue].map(SRGBCurve.decode))
        return 255 * SIMD3([light.x, light.y, light.z].map { SRGBCurve.encode($0.clamped(to: 0...1)) })
    }

    /// A version 4 ICC profile for Display P3.
    static let profile: [UInt8] = {
        let white = SIMD3(0.9642, 1, 0.8249)
        let columns = toXYZ.transposed
        let powerWithLinearToe: [UInt8] = [0, 3, 0, 0]
        let curve = tag(
            "para", powerWithLinearToe + fixed([2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045]))
        let tags: [(name: String, body: [UInt8])] = [
            ("desc", text("Display P3")), ("cprt", text("CC0")), ("wtpt", point(white)),
            ("rXYZ", point(columns.top)),
            ("gXYZ", point(columns.middle)), ("bXYZ", point(columns.bottom)), ("rTRC", curve),
            ("gTRC", curve),
            ("bTRC", curve),
        ]
        var header = [UInt8](repeating: 0, count: 128)
        var table = [UInt8](bigEndian: tags.count)
        var bodies: [UInt8] = []
        let bodiesStart = header.count + table.count + 12 * tags.count
        for (name, body) in tags {
            table += name.utf8
            table += [UInt8](bigEndian: bodiesStart + bodies.count) + [UInt8](bigEndian: body.count)
            bodies += body + repeatElement(0, count: -body.count & 3)
        }
        let fields: [(offset: Int, bytes: [UInt8])] = [
            (0, [UInt8](bigEndian: bodiesStart + bodies.count)), (8, [4]), (12, Array("mntrRGB XYZ ".utf8)),
            (36, Array("acsp".utf8)), (68, fixed([white.x, white.y, white.z])),
        ]
        for (offset, bytes) in fields { header.replaceSubrange(offset..<offset + bytes.count, with: bytes) }
        return header + table + bodies
    }()

    private static func tag(_ type: String, _ body: [UInt8]) -> [UInt8] {
        Array(type.utf8) + [0, 0, 0, 0] + body
    }

    private static func fixed(_ numbers: [Double]) -> [UInt8] {
        numbers.flatMap { [UInt8](bigEndian: Int(($0 * 65_536).rounded())) }
    }

    private static func point(_ xyz: SIMD3<Double>) -> [UInt8] { tag("XYZ ", fixed([xyz.x, xyz.y, xyz.z])) }

    /// An `mluc` text tag with one record: the record count and size, then its language, length and offset.
    private static func text(_ words: String) -> [UInt8] {
        let english = 0x656e_5553
        let fields = [1, 12, english, 2 * words.count, 28].flatMap { [UInt8](bigEndian: $0) }
        return tag("mluc", fields + words.utf8.flatMap { [0, $0] })
    }
}
