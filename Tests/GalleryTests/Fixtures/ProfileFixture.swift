import Foundation

/// Builds ICC profiles from the specification, and says by formula what they should do.
enum ProfileFixture {
    static func linear(_ level: Double) -> Double {
        level / 255 <= 0.04045 ? level / 255 / 12.92 : pow((level / 255 + 0.055) / 1.055, 2.4)
    }

    static func level(_ light: Double) -> Double {
        let light = min(max(light, 0), 1)
        return 255 * (light <= 0.003_130_8 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055)
    }

    static func levels(_ light: Levels) -> Levels { Levels(level(light.x), level(light.y), level(light.z)) }

    /// Display P3 to sRGB, by the published matrix between their linear values.
    static func srgb(fromP3 p3: Levels) -> Levels {
        let (red, green, blue) = (linear(p3.x), linear(p3.y), linear(p3.z))
        let mixed = -0.019_638 * red - 0.078_636 * green + 1.098_274 * blue
        return levels(
            Levels(1.224_940 * red - 0.224_940 * green, -0.042_057 * red + 1.042_057 * green, mixed))
    }

    static let displayP3 = rgb(
        [[0.515_12, 0.241_20, -0.001_05], [0.291_98, 0.692_25, 0.041_89], [0.157_10, 0.066_57, 0.784_07]],
        curve: join(
            ascii("para"), bigEndian(0), [0, 3, 0, 0],
            fixed([2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])))

    /// sRGB's primaries with a pure power curve.
    static func power(_ gamma: Double, tags: [(String, [UInt8])] = []) -> [UInt8] {
        rgb(
            [
                [0.436_07, 0.222_49, 0.013_92], [0.385_15, 0.716_87, 0.097_08],
                [0.143_07, 0.060_61, 0.714_10],
            ],
            curve: curve(gamma), tags: tags)
    }

    static func gray(gamma: Double) -> [UInt8] { gray(curve: curve(gamma)) }
    static func gray(curve: [UInt8]) -> [UInt8] { profile("mntr", "GRAY", "XYZ ", [("kTRC", curve)]) }

    static func curve(formula: UInt8, _ numbers: [Double]) -> [UInt8] {
        join(ascii("para"), bigEndian(0), [0, formula, 0, 0], fixed(numbers))
    }

    static func curve(table: [Int]) -> [UInt8] {
        join(ascii("curv"), bigEndian(0), bigEndian(table.count), table.flatMap { bigEndian($0, 2) })
    }

    /// A CMYK printer profile in which only black ink shows: L* is 100 × (1 − K).
    static let blackInkOnly: [UInt8] = {
        let ramp = (0...255).map(UInt8.init)
        let grid: [UInt8] = (0..<16).flatMap { [$0 & 1 == 1 ? 0 : 255, 128, 128] }
        let table = join(
            ascii("mft1"), bigEndian(0), [4, 3, 2, 0], fixed([1, 0, 0, 0, 1, 0, 0, 0, 1]), ramp, ramp, ramp,
            ramp, grid, ramp, ramp, ramp)
        return profile("prtr", "CMYK", "Lab ", [("A2B0", table)])
    }()

    private static func fixed(_ values: [Double]) -> [UInt8] {
        values.flatMap { bigEndian(Int(($0 * 65_536).rounded())) }
    }

    private static func curve(_ gamma: Double) -> [UInt8] {
        join(ascii("para"), bigEndian(0), bigEndian(0), fixed([gamma]))
    }

    private static func rgb(_ colorants: [[Double]], curve: [UInt8], tags: [(String, [UInt8])] = [])
        -> [UInt8]
    {
        let channels = zip(["r", "g", "b"], colorants).flatMap { name, xyz in
            [(name + "XYZ", join(ascii("XYZ "), bigEndian(0), fixed(xyz))), (name + "TRC", curve)]
        }
        return profile("mntr", "RGB ", "XYZ ", channels + tags)
    }

    private static func profile(
        _ kind: String, _ space: String, _ connection: String, _ tags: [(String, [UInt8])]
    ) -> [UInt8] {
        var (table, data) = (bigEndian(tags.count), [UInt8]())
        for (name, body) in tags {
            table += join(ascii(name), bigEndian(132 + 12 * tags.count + data.count), bigEndian(body.count))
            data += body
        }
        func zeros(_ count: Int) -> [UInt8] { Array(repeating: 0, count: count) }
        return join(
            bigEndian(128 + table.count + data.count), zeros(4), [2, 0x40, 0, 0],
            ascii(kind + space + connection), zeros(12),
            ascii("acsp"), zeros(28), fixed([0.9642, 1, 0.8249]), zeros(48), table, data)
    }

    static func pngChunk(_ profile: [UInt8]) -> (String, [UInt8]) {
        ("iCCP", ascii("test\0\0") + PNGFixture.deflate(profile))
    }
}
