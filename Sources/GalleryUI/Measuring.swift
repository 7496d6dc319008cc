// These functions are async and belong to no actor, so they run off the main actor wherever they are called.

#if canImport(SwiftUI)
    import CoreGraphics
    import GalleryColor
    import ImageIO

    @available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
    extension CGImage {
        /// Measures the picture in sRGB. A `CGImage` has no orientation, so pass its file's.
        public nonisolated func measure(
            _ options: MeasureOptions = MeasureOptions(), orientation: CGImagePropertyOrientation = .up
        ) async throws -> ColorMeasurement {
            let canvas = try SamplingCanvas(
                pictureWidth: Double(width), height: Double(height),
                exifOrientation: Int(orientation.rawValue))
            return try canvas.measureDrawing(options) { context, bounds in context.draw(self, in: bounds) }
        }
    }

    @available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
    extension SamplingCanvas {
        fileprivate nonisolated func measureDrawing(
            _ options: MeasureOptions, draw: (CGContext, CGRect) -> Void
        ) throws -> ColorMeasurement {
            try measure(options) { pixels, isSmooth in
                try Task.checkCancellation()
                let context = CGContext(
                    data: pixels, width: width, height: height, bitsPerComponent: 8, bytesPerRow: bytesPerRow,
                    space: .gallerySRGB, bitmapInfo: CGImageAlphaInfo.premultipliedLast.rawValue)
                guard let context else { throw ImageError(.outOfResources, "there is no memory to draw in") }
                context.interpolationQuality = isSmooth ? .high : .none
                draw(context, CGRect(x: 0, y: 0, width: width, height: height))
            }
        }
    }
#endif

#if canImport(UIKit)
    import UIKit

    @available(iOS 16, tvOS 16, watchOS 9, *)
    extension UIImage {
        /// Measures the picture as it is shown: upright, and in sRGB.
        public nonisolated func measure(_ options: MeasureOptions = MeasureOptions()) async throws
            -> ColorMeasurement
        {
            // UIKit draws the picture upright, but with y pointing down. So the rows come out last to first.
            let canvas = try SamplingCanvas(
                pictureWidth: size.width * scale, height: size.height * scale,
                exifOrientation: Int(CGImagePropertyOrientation.downMirrored.rawValue))
            return try canvas.measureDrawing(options) { context, bounds in
                UIGraphicsPushContext(context)
                draw(in: bounds)
                UIGraphicsPopContext()
            }
        }
    }
#elseif canImport(AppKit)
    import AppKit

    @available(macOS 13, *)
    extension NSImage {
        /// Measures the picture as it is shown: upright, and in sRGB.
        public nonisolated func measure(_ options: MeasureOptions = MeasureOptions()) async throws
            -> ColorMeasurement
        {
            guard let image = cgImage(forProposedRect: nil, context: nil, hints: nil) else {
                throw ImageError(.notAnImage, "the image cannot be drawn")
            }
            return try await image.measure(options)
        }
    }
#endif
