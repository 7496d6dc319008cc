import GalleryCodecs
import GalleryColor
import GallerySystem

/// Takes a decoder's pixels in whatever layout they come, and hands them on as 8-bit sRGB.
final class PixelPipeline: PixelSink {
    let canvas: PixelArea
    var color: SourceColor { didSet { current = nil } }
    private(set) var warnings: [ImageWarning]
    /// Why a library that would change the colors cannot be used.
    private(set) var libraryProblem: ImageError?

    private let cancellation: Cancellation?
    private let consumerBytes: Int
    private let consume: (PixelRun, RunPlacement) -> Void
    private var lease: MemoryBudget.Lease?
    private var current: (layout: SampleLayout, transform: (any PixelTransform)?)?
    private let normalized = Scratch<UInt16>()
    private let converted = Scratch<UInt8>()
    private let clear = Scratch<UInt8>()

    /// `consumerBytes` is the memory that `consume` takes once it gets pixels.
    init(
        header: ImageHeader, cancellation: Cancellation?, consumerBytes: Int = 0,
        consume: @escaping (PixelRun, RunPlacement) -> Void = { _, _ in }
    ) {
        canvas = header.area
        color = header.color
        warnings = header.warnings
        self.cancellation = cancellation
        self.consumerBytes = consumerBytes
        self.consume = consume
    }

    /// It is all taken in one step, since two jobs that each held a part could wait for each other forever.
    func reserveMemory(bytes: Int) throws(ImageError) {
        lease = nil
        lease = try MemoryBudget.shared.lease(bytes: min(bytes, .max - consumerBytes) + consumerBytes)
        try checkCancellation()
    }

    func releaseMemory() { lease = nil }

    func checkCancellation() throws(ImageError) { try cancellation?.check() }

    func warn(_ warning: ImageWarning) {
        if !warnings.contains(warning) { warnings.append(warning) }
    }

    func add(_ samples: SampleRun, at placement: RunPlacement) throws(ImageError) {
        try checkCancellation()
        consume(convert(samples), placement)
    }

    func addClear(count: Int, at placement: RunPlacement) throws(ImageError) {
        try checkCancellation()
        consume(PixelRun(start: clear.reserve(4 * count), count: count, channels: 4), placement)
    }

    /// Whether the color space changes gray or RGB pixels on their way to sRGB.
    var convertsColor: Bool {
        color != .srgb
            && [SampleLayout.rgb, .gray].contains {
                ColorConversion.make(from: color, layout: $0).transform != nil
            }
    }

    /// The pixels in sRGB, valid until the next call.
    func convert(_ samples: SampleRun) -> PixelRun {
        let layout = samples.layout
        let count = samples.count
        var start = samples.start
        if layout != layout.normalized {
            layout.normalize(start, count: count, into: normalized.reserve(count * layout.channels))
            start = UnsafeRawPointer(normalized.start)
        }
        guard let transform = transform(for: layout.normalized) else {
            return PixelRun(
                start: start.assumingMemoryBound(to: UInt8.self), count: count, channels: layout.channels)
        }
        transform.convert(start, count: count, into: converted.reserve(count * layout.outputChannels))
        return PixelRun(start: converted.start, count: count, channels: layout.outputChannels)
    }

    private func transform(for layout: SampleLayout) -> (any PixelTransform)? {
        if let current, current.layout == layout { return current.transform }
        let conversion = ColorConversion.make(from: color, layout: layout)
        for warning in conversion.warnings { warn(warning) }
        libraryProblem = conversion.libraryProblem
        current = (layout, conversion.transform)
        return conversion.transform
    }
}
