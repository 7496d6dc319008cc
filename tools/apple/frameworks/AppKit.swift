// The parts of AppKit that gallerybg uses, declared as in Apple's documentation.
// Availability is left out where it is as old as iOS 13 and macOS 10.15.
// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@_exported import CoreGraphics
@_exported import Foundation

// These aliases belong to Foundation, but its stand-in cannot import Core Graphics.
public typealias NSRect = CGRect
public typealias NSSize = CGSize

open class NSGraphicsContext: NSObject {}

open class NSColor: NSObject, @unchecked Sendable {
    public init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
}

open class NSImageRep: NSObject {
    public struct HintKey: Hashable, Sendable {}
}

open class NSImage: NSObject {
    public override init() {}
    public init?(data: Data) {}
    public init?(contentsOfFile fileName: String) {}
    public init(cgImage: CGImage, size: NSSize) {}
    open func cgImage(
        forProposedRect proposedDestRect: UnsafeMutablePointer<NSRect>?,
        context referenceContext: NSGraphicsContext?, hints: [NSImageRep.HintKey: Any]?
    ) -> CGImage? { fatalError() }
}

// The SDKs of Xcode 16 lack this conformance, for any release of macOS.
@available(macOS 14, *)
extension NSImage: @unchecked Sendable {}
