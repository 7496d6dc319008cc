import GalleryCodecs
import GalleryColor

/// One channel's curve in an ICC profile, by sections 10.6 and 10.18 of ICC.1:2022.
struct ICCCurve {
    /// How many numbers each of the five formulas takes.
    private static let parameterCounts: [Int] = [1, 3, 4, 5, 7]
    /// Where the numbers of a curve's tag start.
    private static let valuesOffset: Int = 12

    /// The linear light of a sample, both in 0...1.
    let light: (Double) -> Double

    /// Returns nil if the tag is not a curve, or is truncated.
    init?(_ tag: [UInt8]) {
        let curve = tag.has("curv") ? Self.table(in: tag) : (tag.has("para") ? Self.formula(in: tag) : nil)
        guard let curve else { return nil }
        light = curve
    }

    private static func table(in tag: [UInt8]) -> ((Double) -> Double)? {
        let count = tag.integer(at: 8, size: 4)
        guard tag.count >= valuesOffset + 2 * count else { return nil }
        func entry(_ index: Int) -> Double { Double(tag.integer(at: valuesOffset + 2 * index, size: 2)) }
        // An empty table means the identity, and a single entry is a gamma in 256ths.
        guard count > 1 else { return { Math.power($0, count == 0 ? 1 : entry(0) / 256) } }
        return { sample in
            let place = sample * Double(count - 1)
            let index = min(Int(place), count - 2)
            let fraction = place - Double(index)
            return (entry(index) * (1 - fraction) + entry(index + 1) * fraction) / 65_535
        }
    }

    private static func formula(in tag: [UInt8]) -> ((Double) -> Double)? {
        let kind = tag.integer(at: 8, size: 2)
        guard kind < parameterCounts.count, tag.count >= valuesOffset + 4 * parameterCounts[kind] else {
            return nil
        }
        // The letters are the standard's. Each formula uses only those that its tag holds.
        let gamma = tag.fixedPoint(at: valuesOffset)
        let a = tag.fixedPoint(at: valuesOffset + 4)
        let b = tag.fixedPoint(at: valuesOffset + 8)
        let c = tag.fixedPoint(at: valuesOffset + 12)
        let d = tag.fixedPoint(at: valuesOffset + 16)
        let e = tag.fixedPoint(at: valuesOffset + 20)
        let f = tag.fixedPoint(at: valuesOffset + 24)
        func power(_ x: Double) -> Double { a * x + b > 0 ? Math.power(a * x + b, gamma) : 0 }
        return { x in
            switch kind {
            case 0: Math.power(x, gamma)
            case 1: power(x)
            case 2: power(x) + c
            case 3: x >= d ? power(x) : c * x
            default: x >= d ? power(x) + e : c * x + f
            }
        }
    }
}

extension [UInt8] {
    /// Reads an ICC `s15Fixed16Number`: signed, with 16 bits of fraction.
    func fixedPoint(at offset: Int) -> Double {
        Double(Int32(truncatingIfNeeded: integer(at: offset, size: 4))) / 65_536
    }
}
