import GalleryColor

/// What a decoder knows before it touches a pixel.
package struct ImageHeader {
    /// A drawing may claim any size at all.
    private static let statedSides: ClosedRange<Double> = 1...Double(1 << 30)

    /// The size as stored, before the orientation applies.
    package var width: Int
    package var height: Int
    package var orientation: Orientation = .upright
    package var color: SourceColor = .srgb
    package var warnings: [ImageWarning] = []
    /// The format of the planes that a survey can also deliver, for little more work. Nil if it cannot.
    package var planeFormat: PlaneFormat?

    /// The size of a JPEG's MCU in pixels. Nil for other formats, whose surveys give no block means.
    package var mcuSize: SIMD2<Int>?

    /// The size that a drawing says it has, which need not be the one that it is drawn at.
    package var drawingSize: SIMD2<Double>?
    /// Whether the pixels are an embedded preview that stands for the file's real picture.
    package var isPreview: Bool = false

    package var area: PixelArea { PixelArea(x: 0..<width, y: 0..<height) }
    package var uprightSize: (width: Int, height: Int) { orientation.size(width: width, height: height) }

    /// The upright size, which for a drawing may be fractional.
    package var exactSize: SIMD2<Double> {
        drawingSize ?? SIMD2(Double(uprightSize.width), Double(uprightSize.height))
    }

    /// The size that a record gives.
    package var statedSize: (width: Int, height: Int) {
        let size = exactSize.rounded(.toNearestOrAwayFromZero)
        return (Int(size.x.clamped(to: Self.statedSides)), Int(size.y.clamped(to: Self.statedSides)))
    }
}
