/// A color in sRGB with straight (not premultiplied) alpha. Every component lies in 0...1.
public struct SRGBColor: Hashable, Sendable {
    /// The red component, from 0 to 1.
    public let red: Double
    /// The green component, from 0 to 1.
    public let green: Double
    /// The blue component, from 0 to 1.
    public let blue: Double
    /// The opacity, from 0 (clear) to 1 (opaque).
    public let alpha: Double

    /// Creates a color from components in 0...1. Values outside are clipped, and NaN becomes 0.
    @inlinable
    public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
        self.red = red.clamped(to: 0...1)
        self.green = green.clamped(to: 0...1)
        self.blue = blue.clamped(to: 0...1)
        self.alpha = alpha.clamped(to: 0...1)
    }

    /// Creates a color from red, green and blue levels in 0...255, and an alpha in 0...1.
    public init(levels: SIMD3<Double>, alpha: Double = 1) {
        self.init(components: levels / 255, alpha: alpha)
    }

    @inlinable
    package init(components: SIMD3<Double>, alpha: Double = 1) {
        self.init(red: components.x, green: components.y, blue: components.z, alpha: alpha)
    }

    /// Red, green and blue from 0 to 255, not rounded.
    public var levels: SIMD3<Double> { components * 255 }

    package var components: SIMD3<Double> { SIMD3(red, green, blue) }

    /// Transparent black.
    public static let clear = SRGBColor(red: 0, green: 0, blue: 0, alpha: 0)
    /// Opaque black.
    public static let black = SRGBColor(red: 0, green: 0, blue: 0)
    /// Opaque white.
    public static let white = SRGBColor(red: 1, green: 1, blue: 1)
}
