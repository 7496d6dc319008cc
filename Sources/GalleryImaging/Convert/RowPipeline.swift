import GalleryColor

/// Takes a decoder's rows in whatever layout they come, and hands them on as 8-bit sRGB.
final class RowPipeline {
    /// A decoder that learns more about the color space may change this before its first row.
    var color: SourceColor
    var warnings: [String]
    private(set) var lacksLibrary: Bool = false

    private let cancellation: Cancellation?
    private let sink: (PixelRun, RunPlacement) -> Void
    private var current: (layout: SampleLayout, transform: (any PixelTransform)?)?
    private let normalized = Scratch<UInt16>()
    private let converted = Scratch<UInt8>()

    init(header: ImageHeader, cancellation: Cancellation?, sink: @escaping (PixelRun, RunPlacement) -> Void) {
        (color, warnings) = (header.color, header.warnings)
        (self.cancellation, self.sink) = (cancellation, sink)
    }

    func add(_ pixels: UnsafeRawPointer, count: Int, layout: SampleLayout, at placement: RunPlacement)
        throws(ImageError)
    {
        if placement.y % 64 == 0 { try cancellation?.check() }
        sink(convert(pixels, count: count, layout: layout), placement)
    }

    /// Adds the transparent part of a canvas that its first frame leaves uncovered.
    func addClear(width: Int, height: Int, around frame: (x: Range<Int>, y: Range<Int>)) {
        guard frame.x.count < width || frame.y.count < height else { return }
        let clear = Scratch<UInt8>(repeating: 0, count: 4 * width)
        for y in 0..<height {
            let gaps =
                frame.y.contains(y) ? [0..<frame.x.lowerBound, frame.x.upperBound..<width] : [0..<width]
            for gap in gaps where !gap.isEmpty {
                sink(
                    PixelRun(start: clear.start, count: gap.count, channels: 4),
                    RunPlacement(x: gap.lowerBound, y: y))
            }
        }
        withExtendedLifetime(clear) {}
    }

    /// Whether pixels of this layout are changed on their way to sRGB.
    func convertsColor(of layout: SampleLayout) -> Bool { transform(for: layout) != nil }

    /// The pixels in sRGB, valid until the next call.
    func convert(_ pixels: UnsafeRawPointer, count: Int, layout: SampleLayout) -> PixelRun {
        var samples = pixels
        if layout != layout.normalized {
            layout.normalize(pixels, count: count, into: normalized.reserve(count * layout.channels))
            samples = UnsafeRawPointer(normalized.start)
        }
        guard let transform = transform(for: layout.normalized) else {
            return PixelRun(
                start: samples.assumingMemoryBound(to: UInt8.self), count: count, channels: layout.channels)
        }
        transform.convert(samples, count: count, into: converted.reserve(count * layout.outputChannels))
        return PixelRun(start: converted.start, count: count, channels: layout.outputChannels)
    }

    private func transform(for layout: SampleLayout) -> (any PixelTransform)? {
        if let current, current.layout == layout { return current.transform }
        let conversion = ColorConversion.make(from: color, layout: layout)
        warnings += conversion.warnings.filter { !warnings.contains($0) }
        lacksLibrary = conversion.lacksLibrary
        current = (layout, conversion.transform)
        return conversion.transform
    }
}
