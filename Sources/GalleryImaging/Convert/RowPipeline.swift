import GalleryColor

/// Takes a decoder's rows in whatever layout they come, and hands them on as 8-bit sRGB.
final class RowPipeline {
    /// A decoder that learns more about the color space may change this before its first row.
    var color: SourceColor
    var warnings: [String]
    /// Why a library that would change the colors cannot be used.
    private(set) var libraryProblem: ImageError?

    private let canvas: PixelArea
    private let sinkBytes: Int
    private var lease: MemoryBudget.Lease?
    private let cancellation: Cancellation?
    private let sink: (PixelRun, RunPlacement) -> Void
    private var current: (layout: SampleLayout, transform: (any PixelTransform)?)?
    private let normalized = Scratch<UInt16>()
    private let converted = Scratch<UInt8>()

    /// `sinkBytes` is the memory that `sink` takes once it gets pixels.
    init(
        header: ImageHeader, cancellation: Cancellation?, sinkBytes: Int = 0,
        sink: @escaping (PixelRun, RunPlacement) -> Void
    ) {
        color = header.color
        warnings = header.warnings
        canvas = PixelArea(x: 0..<header.width, y: 0..<header.height)
        self.cancellation = cancellation
        self.sinkBytes = sinkBytes
        self.sink = sink
    }

    /// Waits for the memory that a decoder and the sink need, and holds it for as long as the pipeline lives.
    ///
    /// It is all taken in one step, since two jobs that each held a part could wait for each other forever.
    func reserveMemory(bytes: Int) throws(ImageError) {
        lease = nil
        lease = try MemoryBudget.shared.lease(bytes: min(bytes, .max - sinkBytes) + sinkBytes)
        try checkCancellation()
    }

    func checkCancellation() throws(ImageError) { try cancellation?.check() }

    func add(_ pixels: UnsafeRawPointer, count: Int, layout: SampleLayout, at placement: RunPlacement)
        throws(ImageError)
    {
        try checkCancellation()
        sink(convert(pixels, count: count, layout: layout), placement)
    }

    /// Adds the transparent part of a canvas that its first frame leaves uncovered.
    func addClear(around frame: PixelArea) throws(ImageError) {
        guard frame != canvas else { return }
        let width = canvas.x.count
        let clear = Scratch<UInt8>(capacity: 4 * width)
        defer { withExtendedLifetime(clear) {} }
        for y in canvas.y {
            try checkCancellation()
            let gaps =
                frame.y.contains(y) ? [0..<frame.x.lowerBound, frame.x.upperBound..<width] : [canvas.x]
            for gap in gaps where !gap.isEmpty {
                let run = PixelRun(start: clear.start, count: gap.count, channels: 4)
                sink(run, RunPlacement(x: gap.lowerBound, y: y))
            }
        }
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
        libraryProblem = conversion.libraryProblem
        current = (layout, conversion.transform)
        return conversion.transform
    }
}
