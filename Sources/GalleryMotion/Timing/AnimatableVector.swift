import GalleryColor

/// A value that can be added and scaled, which is all that animating it takes.
public protocol AnimatableVector: AdditiveArithmetic, Sendable {
    /// The vector with every component multiplied by `factor`.
    func scaled(by factor: Double) -> Self
}

extension AnimatableVector {
    func mixed(with other: Self, by fraction: Double) -> Self { self + (other - self).scaled(by: fraction) }
}

extension Double: AnimatableVector {
    /// The product with `factor`.
    public func scaled(by factor: Double) -> Double { self * factor }
}

/// Two vectors that animate together. Pairs nest, so four edge insets are three pairs.
public struct VectorPair<First: AnimatableVector, Second: AnimatableVector>: AnimatableVector {
    /// The first vector.
    public var first: First
    /// The second vector.
    public var second: Second

    /// Creates a pair.
    public init(_ first: First, _ second: Second) {
        self.first = first
        self.second = second
    }

    /// The pair of zeros.
    public static var zero: Self { Self(.zero, .zero) }

    /// Adds member to member.
    public static func + (left: Self, right: Self) -> Self {
        Self(left.first + right.first, left.second + right.second)
    }

    /// Subtracts member from member.
    public static func - (left: Self, right: Self) -> Self {
        Self(left.first - right.first, left.second - right.second)
    }

    /// Scales both members.
    public func scaled(by factor: Double) -> Self {
        Self(first.scaled(by: factor), second.scaled(by: factor))
    }
}

/// A value that animates by way of one vector.
public protocol VectorAnimatable {
    /// The type of that vector.
    associatedtype Vector: AnimatableVector

    /// The value as a vector. Setting it rounds or clips as the value needs.
    var animatableVector: Vector { get set }
}

extension VectorAnimatable {
    /// The value `fraction` of the way to `target`. Fractions outside 0...1 overshoot, and NaN counts as 0.
    public func interpolated(to target: Self, fraction: Double) -> Self {
        guard fraction != 0, !fraction.isNaN else { return self }
        guard fraction != 1 else { return target }
        var result = self
        result.animatableVector = animatableVector.mixed(with: target.animatableVector, by: fraction)
        return result
    }
}

extension Double: VectorAnimatable {
    /// The number itself.
    public var animatableVector: Double {
        get { self }
        set { self = newValue }
    }
}

extension Int: VectorAnimatable {
    /// The number as a real. Setting it truncates, and saturates instead of trapping.
    public var animatableVector: Double {
        get { Double(self) }
        set {
            self =
                newValue.isNaN
                ? 0 : Int(exactly: newValue.rounded(.towardZero)) ?? (newValue < 0 ? .min : .max)
        }
    }
}

extension VectorPoint: VectorAnimatable {
    /// The point itself.
    public var animatableVector: VectorPoint {
        get { self }
        set { self = newValue }
    }
}

extension SRGBColor: VectorAnimatable {
    /// Red and green, and blue and alpha, premultiplied, so that a color animates as it blends in sRGB.
    public var animatableVector: VectorPair<VectorPair<Double, Double>, VectorPair<Double, Double>> {
        get { VectorPair(VectorPair(red * alpha, green * alpha), VectorPair(blue * alpha, alpha)) }
        set {
            let first = newValue.first
            let second = newValue.second
            let alpha = newValue.second.second
            self =
                alpha > 0
                ? SRGBColor(
                    red: first.first / alpha, green: first.second / alpha, blue: second.first / alpha,
                    alpha: alpha) : .clear
        }
    }
}
