import GalleryColor

/// The chromaticities (x, y) of an RGB color space.
package struct Primaries: Hashable, Sendable {
    private static let daylight = SIMD2(0.3127, 0.3290)
    /// The white of ICC's connection space, in XYZ.
    private static let d50 = SIMD3(0.9642, 1, 0.8249)
    private static let bradford = Matrix3(
        rows: SIMD3(0.8951, 0.2664, -0.1614), SIMD3(-0.7502, 1.7135, 0.0367), SIMD3(0.0389, -0.0685, 1.0296))

    package static let srgb = Primaries(
        red: SIMD2(0.64, 0.33), green: SIMD2(0.30, 0.60), blue: SIMD2(0.15, 0.06))
    package static let displayP3 = Primaries(
        red: [0.680, 0.320], green: [0.265, 0.690], blue: [0.150, 0.060])
    package static let bt2020 = Primaries(red: [0.708, 0.292], green: [0.170, 0.797], blue: [0.131, 0.046])
    static let adobeRGB = Primaries(red: [0.64, 0.33], green: [0.21, 0.71], blue: [0.15, 0.06])
    static let proPhoto = Primaries(
        red: [0.7347, 0.2653], green: [0.1596, 0.8404], blue: [0.0366, 0.0001], white: [0.3457, 0.3585])
    package static let linearSRGBFromXYZ: Matrix3 = srgb.toXYZ.inverse

    let red: SIMD2<Double>
    let green: SIMD2<Double>
    let blue: SIMD2<Double>
    var white: SIMD2<Double> = daylight

    /// The primaries for an H.273 code. Unspecified ones are taken as sRGB.
    package static func named(byCode code: Int) -> Primaries? {
        let illuminantC = SIMD2(0.310, 0.316)
        return switch code {
        case 0, 1, 2: srgb
        case 4: Primaries(red: [0.67, 0.33], green: [0.21, 0.71], blue: [0.14, 0.08], white: illuminantC)
        case 5: Primaries(red: [0.64, 0.33], green: [0.29, 0.60], blue: [0.15, 0.06])
        case 6, 7: Primaries(red: [0.630, 0.340], green: [0.310, 0.595], blue: [0.155, 0.070])
        case 8:
            Primaries(red: [0.681, 0.319], green: [0.243, 0.692], blue: [0.145, 0.049], white: illuminantC)
        case 9: bt2020
        case 11:
            Primaries(
                red: [0.680, 0.320], green: [0.265, 0.690], blue: [0.150, 0.060], white: [0.314, 0.351])
        case 12: displayP3
        case 22: Primaries(red: [0.630, 0.340], green: [0.295, 0.605], blue: [0.155, 0.077])
        default: nil
        }
    }

    /// Takes linear RGB to XYZ, with white adapted to D50 as in an ICC profile.
    package var toXYZ: Matrix3 {
        func point(_ xy: SIMD2<Double>) -> SIMD3<Double> { SIMD3(xy, 1 - xy.sum()) }
        let directions = Matrix3(rows: point(red), point(green), point(blue)).transposed
        let whiteXYZ = point(white) / white.y
        let coneGains = Matrix3(diagonal: (Self.bradford * Self.d50) / (Self.bradford * whiteXYZ))
        let adaptation: Matrix3 = Self.bradford.inverse * coneGains * Self.bradford
        return adaptation * directions * Matrix3(diagonal: directions.inverse * whiteXYZ)
    }
}
