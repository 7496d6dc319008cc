/// Björn Ottosson's Oklab, in which equal distances look about equally different.
enum Oklab {
    private static let conesFromLight = Matrix3(
        rows: SIMD3(0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9),
        SIMD3(0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6),
        SIMD3(0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5))
    private static let labFromRoots = Matrix3(
        rows: SIMD3(0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8),
        SIMD3(1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9),
        SIMD3(0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0))
    private static let lightFromCones = conesFromLight.inverse
    private static let rootsFromLab = labFromRoots.inverse

    /// Lightness, a and b of sRGB components in 0...1.
    static func coordinates(of components: SIMD3<Double>) -> SIMD3<Double> {
        let cones = conesFromLight * SRGBCurve.decode(components)
        return labFromRoots * SIMD3(Math.cubeRoot(cones.x), Math.cubeRoot(cones.y), Math.cubeRoot(cones.z))
    }

    /// `coordinates(of:)` to within 0.0001, for levels from 0 to 255, and several times as fast.
    static func roughCoordinates(ofLevels levels: SIMD3<Double>) -> SIMD3<Double> {
        let table = SRGBCurve.lightOfLevel
        func light(_ level: Double) -> Double {
            let below = Int(level)
            return table[below] + (table[below + 1] - table[below]) * (level - Double(below))
        }
        let cones = conesFromLight * SIMD3(light(levels.x), light(levels.y), light(levels.z))
        // A third of the exponent's bits is a first guess at the cube root, which Halley's method refines.
        func guess(_ value: Double) -> Double {
            Double(bitPattern: value.bitPattern / 3 + 0x2a9f_7893_0000_0000)
        }
        let roots = SIMD3(guess(cones.x), guess(cones.y), guess(cones.z))
        let cubes = roots * roots * roots
        return labFromRoots * (roots * ((cubes + 2 * cones) / (2 * cubes + cones)))
    }

    /// The sRGB components at `lab`, not clipped.
    static func components(at lab: SIMD3<Double>) -> SIMD3<Double> {
        let roots = rootsFromLab * lab
        return SRGBCurve.encode(lightFromCones * (roots * roots * roots))
    }
}
