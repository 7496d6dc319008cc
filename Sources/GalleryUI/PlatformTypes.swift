#if canImport(SwiftUI)
    import CoreGraphics
    import Foundation
    import GalleryColor
    import SwiftUI

    @available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
    extension SRGBColor {
        /// The color for SwiftUI.
        public nonisolated var swiftUI: Color {
            Color(.sRGB, red: red, green: green, blue: blue, opacity: alpha)
        }

        /// The color for Core Graphics.
        public nonisolated var cgColor: CGColor {
            CGColor(srgbRed: red, green: green, blue: blue, alpha: alpha)
        }
    }

    @available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
    extension SmallPicture {
        /// The picture for SwiftUI. Make it `resizable()`.
        public nonisolated var swiftUI: Image { Image(decorative: cgImage, scale: 1) }

        /// The picture for Core Graphics.
        public nonisolated var cgImage: CGImage {
            // Neither call can fail, since a small picture is never empty and always has this layout.
            CGImage(
                width: width, height: height, bitsPerComponent: 8, bitsPerPixel: 32, bytesPerRow: 4 * width,
                space: .gallerySRGB, bitmapInfo: CGBitmapInfo(rawValue: CGImageAlphaInfo.last.rawValue),
                provider: CGDataProvider(data: Data(bytes) as CFData)!, decode: nil, shouldInterpolate: true,
                intent: .defaultIntent)!
        }
    }

    @available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
    extension CGColorSpace {
        /// The sRGB color space. Every system has it, so unwrapping is safe.
        nonisolated static var gallerySRGB: CGColorSpace { CGColorSpace(name: CGColorSpace.sRGB)! }
    }

    @available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
    extension ScreenRect {
        nonisolated init(_ rect: CGRect) {
            self.init(x: rect.minX, y: rect.minY, width: rect.width, height: rect.height)
        }
    }
#endif

#if canImport(UIKit)
    import UIKit

    @available(iOS 16, tvOS 16, watchOS 9, *)
    extension SRGBColor {
        /// The color for UIKit.
        public nonisolated var uiColor: UIColor { UIColor(cgColor: cgColor) }
    }

    @available(iOS 16, tvOS 16, watchOS 9, *)
    extension SmallPicture {
        /// The picture for UIKit.
        public nonisolated var uiImage: UIImage { UIImage(cgImage: cgImage) }
    }
#elseif canImport(AppKit)
    import AppKit

    @available(macOS 13, *)
    extension SRGBColor {
        /// The color for AppKit.
        public nonisolated var nsColor: NSColor {
            NSColor(srgbRed: red, green: green, blue: blue, alpha: alpha)
        }
    }

    @available(macOS 13, *)
    extension SmallPicture {
        /// The picture for AppKit.
        public nonisolated var nsImage: NSImage {
            NSImage(cgImage: cgImage, size: CGSize(width: width, height: height))
        }
    }
#endif
