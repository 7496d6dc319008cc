/// A small bitmap that a platform draws an app's picture into, so measuring is quick even in a debug build.
///
/// The picture is drawn smoothly for the plain mean and the placeholders, which averaging does not change.
/// For the rest it is redrawn without interpolation, since averaging would turn a screenshot's red text pink.
package struct SamplingCanvas {
    /// A picture with no side longer than this is drawn at its own size.
    private static let longestSide: Double = 384
    /// The fractional part of the distance between samples, so they do not all hit one stripe of a pattern.
    private static let goldenFraction: Double = 0.618

    package let width: Int
    package let height: Int
    private let orientation: Orientation

    /// The size is the picture's in pixels, as it will be drawn. The orientation turns that upright.
    package init(pictureWidth: Double, height pictureHeight: Double, exifOrientation: Int) throws(ImageError)
    {
        let longer = max(pictureWidth, pictureHeight)
        guard pictureWidth > 0, pictureHeight > 0, longer.isFinite else {
            throw ImageError(.notAnImage, "the image has no pixels")
        }
        let wholeStep = (longer / Self.longestSide - Self.goldenFraction).rounded(.up)
        let step = longer > Self.longestSide ? wholeStep + Self.goldenFraction : 1
        width = max(Int((pictureWidth / step).rounded()), 1)
        height = max(Int((pictureHeight / step).rounded()), 1)
        orientation = Orientation(rawValue: exifOrientation) ?? .upright
    }

    package var bytesPerRow: Int { 4 * width }

    /// Measures what `fill` draws. It gets a transparent buffer of premultiplied RGBA to draw into.
    package func measure(
        _ options: MeasureOptions, fill: (_ pixels: UnsafeMutableRawPointer?, _ isSmooth: Bool) throws -> Void
    ) throws -> ColorMeasurement {
        func measure(_ options: MeasureOptions, isSmooth: Bool) throws -> ColorMeasurement {
            var bytes = [UInt8](repeating: 0, count: bytesPerRow * height)
            try bytes.withUnsafeMutableBytes { try fill($0.baseAddress, isSmooth) }
            return try bytes.withUnsafeBytes {
                try PixelBuffer(bytes: $0, width: width, height: height, layout: .rgba, alpha: .premultiplied)
                    .measure(options, orientation: orientation)
            }
        }
        let smoothOptions = MeasureOptions(
            region: options.region, backdrop: options.backdrop, include: options.include.filter(\.needsSketch)
        )
        let smooth = try measure(smoothOptions, isSmooth: true)
        guard options != smoothOptions else { return smooth }

        var sharpOptions = options
        sharpOptions.include.subtract(smoothOptions.include)
        let sharp = try measure(sharpOptions, isSmooth: false)
        var both = options.method == .mean && options.ignored.isEmpty ? smooth : sharp
        both.palette = sharp.palette
        both.extras.values = smooth.extras.values.merging(sharp.extras.values) { first, _ in first }
        return both
    }
}
