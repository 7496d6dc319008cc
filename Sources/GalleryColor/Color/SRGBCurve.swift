/// The sRGB transfer curve, between encoded values and linear light, both in 0...1.
package enum SRGBCurve {
    /// The linear light of each 8-bit level. A 257th entry gives level 255 a neighbor for interpolation.
    static let lightOfLevel: [Double] = (0...256).map { decode(Double($0) / 255) }

    package static func decode(_ value: Double) -> Double {
        value <= 0.04045 ? value / 12.92 : Math.power((value + 0.055) / 1.055, 2.4)
    }

    package static func encode(_ light: Double) -> Double {
        light <= 0.003_130_8 ? light * 12.92 : 1.055 * Math.power(light, 1 / 2.4) - 0.055
    }

    package static func decode(_ value: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3(decode(value.x), decode(value.y), decode(value.z))
    }

    package static func encode(_ light: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3(encode(light.x), encode(light.y), encode(light.z))
    }
}
