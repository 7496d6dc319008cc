// Paste this into an app that depends on GalleryColor, for iOS 17 or macOS 14 and later.
// It has been parsed, but not compiled: this package is built on Linux only.
import GalleryColor
import SwiftUI

extension CGImage {
    /// Draws the picture small and in sRGB, and measures that. A region or a hash needs an upright picture.
    func measure(_ options: MeasureOptions = MeasureOptions()) throws -> ColorMeasurement {
        let scale = min(256 / Double(max(width, height)), 1)
        let across = max(Int(Double(width) * scale), 1)
        let down = max(Int(Double(height) * scale), 1)
        var bytes = [UInt8](repeating: 0, count: 4 * across * down)
        return try bytes.withUnsafeMutableBytes { bytes in
            let context = CGContext(
                data: bytes.baseAddress, width: across, height: down, bitsPerComponent: 8,
                bytesPerRow: 4 * across,
                space: CGColorSpace(name: CGColorSpace.sRGB)!,
                bitmapInfo: CGImageAlphaInfo.premultipliedLast.rawValue)
            context?.interpolationQuality = .high
            context?.draw(self, in: CGRect(x: 0, y: 0, width: across, height: down))
            return try PixelBuffer(
                bytes: .init(bytes), width: across, height: down, layout: .rgba, alpha: .premultiplied
            ).measure(options)
        }
    }
}

extension SRGBColor {
    var swiftUI: Color { Color(.sRGB, red: red, green: green, blue: blue, opacity: alpha) }
    var cgColor: CGColor { CGColor(srgbRed: red, green: green, blue: blue, alpha: alpha) }
}

extension SmallPicture {
    var cgImage: CGImage {
        CGImage(
            width: width, height: height, bitsPerComponent: 8, bitsPerPixel: 32, bytesPerRow: 4 * width,
            space: CGColorSpace(name: CGColorSpace.sRGB)!,
            bitmapInfo: CGBitmapInfo(rawValue: CGImageAlphaInfo.last.rawValue),
            provider: CGDataProvider(data: Data(bytes) as CFData)!, decode: nil, shouldInterpolate: true,
            intent: .defaultIntent)!
    }
}

extension View {
    /// Put it on a horizontal `ScrollView` whose pages are as wide as it is.
    @available(iOS 18, macOS 15, *)
    func galleryBackground<ID>(_ gallery: LiveGallery<ID>) -> some View {
        onScrollGeometryChange(for: ScrollGeometry.self, of: { $0 }) { _, geometry in
            gallery.pageWidth = geometry.containerSize.width
            gallery.offset = geometry.contentOffset.x + geometry.contentInsets.leading
        }
        .background { GalleryBackground(gallery: gallery).ignoresSafeArea() }
    }
}

/// A view of its own, so that a frame redraws nothing else.
struct GalleryBackground<ID: Hashable & Sendable>: View {
    let gallery: LiveGallery<ID>

    var body: some View {
        if gallery.style == .ambient {
            Image(decorative: gallery.ambient.picture().cgImage, scale: 1).resizable()
        } else {
            gallery.color.swiftUI
        }
    }
}

#if canImport(UIKit)
    import UIKit

    extension LiveGallery {
        /// Call it from `scrollViewDidScroll` and `viewDidLayoutSubviews`.
        func follow(_ scrollView: UIScrollView) {
            let insets = scrollView.adjustedContentInset
            pageWidth = scrollView.bounds.width - insets.left - insets.right
            offset = scrollView.contentOffset.x + insets.left
        }

        /// Call it once. It paints at once, and again whenever the color changes.
        func paint(_ view: UIView) {
            withObservationTracking {
                view.backgroundColor = UIColor(cgColor: color.cgColor)
            } onChange: { [weak self, weak view] in
                Task { @MainActor [self, view] in if let view { self?.paint(view) } }
            }
        }
    }
#endif
