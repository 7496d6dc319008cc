#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// The package's only wrapper of libm, so that no other file needs platform imports for arithmetic.
package enum Math {
    package static func power(_ base: Double, _ exponent: Double) -> Double { pow(base, exponent) }
    package static func exponential(_ value: Double) -> Double { exp(value) }
    package static func logarithm(_ value: Double) -> Double { log(value) }
    package static func cubeRoot(_ value: Double) -> Double { cbrt(value) }
    package static func sine(_ radians: Double) -> Double { sin(radians) }
    package static func cosine(_ radians: Double) -> Double { cos(radians) }
    package static func angle(x: Double, y: Double) -> Double { atan2(y, x) }
    package static func length(x: Double, y: Double) -> Double { hypot(x, y) }

    /// Smoothstep: rises from 0 to 1 as `share` does, with zero slope at both ends.
    package static func smoothStep(_ share: Double) -> Double {
        let share = share.clamped(to: 0...1)
        return share * share * (3 - 2 * share)
    }
}

extension Double {
    /// The nearest value in `range`. NaN gives the lower bound.
    @inlinable
    package func clamped(to range: ClosedRange<Double>) -> Double {
        self > range.lowerBound ? (self < range.upperBound ? self : range.upperBound) : range.lowerBound
    }

    /// The nearest value with `places` decimals.
    package func rounded(places: Int) -> Double {
        let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
        return magnitude < 1e12 ? (self * scale).rounded() / scale : self
    }

    /// The shortest text that reads back as this number, without a trailing ".0" or a "-0".
    package var compactText: String {
        magnitude <= 1e15 && self == rounded() ? String(Int64(self)) : description
    }
}
