// The parts of Core Graphics that gallerybg uses, declared as in Apple's documentation.
// Availability is left out where it is as old as iOS 13 and macOS 10.15.
// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

import Foundation

// MARK: Geometry

// The compiler recognizes CGFloat by name and module, so this stand-in also converts to and from Double.
public struct CGFloat: Hashable, Sendable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    public init(_ value: Double) {}
    public init(integerLiteral value: Int) {}
    public init(floatLiteral value: Double) {}
    public static func * (lhs: CGFloat, rhs: CGFloat) -> CGFloat { fatalError() }
}

extension Double {
    public init(_ value: CGFloat) { fatalError() }
}

public struct CGPoint: Equatable, Sendable {
    public init(x: CGFloat, y: CGFloat) {}
    public init(x: Double, y: Double) {}
    public init(x: Int, y: Int) {}
}

public struct CGSize: Equatable, Sendable {
    public var width: CGFloat
    public var height: CGFloat
    public init(width: CGFloat, height: CGFloat) { fatalError() }
    public init(width: Double, height: Double) { fatalError() }
    public init(width: Int, height: Int) { fatalError() }
}

public struct CGRect: Equatable, Sendable {
    public init(x: CGFloat, y: CGFloat, width: CGFloat, height: CGFloat) {}
    public init(x: Double, y: Double, width: Double, height: Double) {}
    public init(x: Int, y: Int, width: Int, height: Int) {}
    public var minX: CGFloat { fatalError() }
    public var minY: CGFloat { fatalError() }
    public var width: CGFloat { fatalError() }
    public var height: CGFloat { fatalError() }
}

public enum CGLineCap: Int32, Sendable { case butt, round, square }
public enum CGLineJoin: Int32, Sendable { case miter, round, bevel }

// MARK: Colors

// CFString belongs to Core Foundation, which Core Graphics re-exports.
public class CFString {}

public class CGColorSpace: @unchecked Sendable {
    public class var sRGB: CFString { fatalError() }
    public init?(name: CFString) {}
}

public class CGColor: @unchecked Sendable {
    public init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
}

public enum CGColorRenderingIntent: Int32, Sendable { case defaultIntent }

// MARK: Bitmaps

public enum CGImageAlphaInfo: UInt32, Sendable { case none, premultipliedLast, premultipliedFirst, last }
public enum CGInterpolationQuality: Int32, Sendable { case `default`, none, low, high, medium }

public struct CGBitmapInfo: OptionSet, Sendable {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { fatalError() }
}

public class CGDataProvider {
    public init?(data: CFData) {}
}

public class CGImage: @unchecked Sendable {
    public init?(
        width: Int, height: Int, bitsPerComponent: Int, bitsPerPixel: Int, bytesPerRow: Int,
        space: CGColorSpace, bitmapInfo: CGBitmapInfo, provider: CGDataProvider,
        decode: UnsafePointer<CGFloat>?, shouldInterpolate: Bool, intent: CGColorRenderingIntent
    ) {}
    public var width: Int { fatalError() }
    public var height: Int { fatalError() }
}

public class CGContext {
    // The documentation calls this initializer deprecated, but older SDKs have no other.
    public init?(
        data: UnsafeMutableRawPointer?, width: Int, height: Int, bitsPerComponent: Int, bytesPerRow: Int,
        space: CGColorSpace, bitmapInfo: UInt32
    ) {}
    public init?(
        data: UnsafeMutableRawPointer?, width: Int, height: Int, bitsPerComponent: Int, bytesPerRow: Int,
        space: CGColorSpace?, bitmapInfo: CGBitmapInfo
    ) {}
    public var interpolationQuality: CGInterpolationQuality = .default
    public func draw(_ image: CGImage, in rect: CGRect, byTiling: Bool = false) {}
}
