import GalleryCodecs
import GalleryColor
import GallerySystem

/// Takes a decoder's pixels, and hands them on: to the measurements as 8-bit sRGB, and to thumbnails as they are.
final class PixelPipeline: PixelSink {
    let canvas: PixelArea
    var color: SourceColor {
        get { converter.color }
        set { converter.color = newValue }
    }
    var thumbnails: ThumbnailGauge?

    private let cancellation: Cancellation?
    private let consume: ((PixelRun, RunPlacement) -> Void)?
    private let converter: PixelConverter
    private var decodersWarnings: [ImageWarning]
    private var lease: MemoryBudget.Lease?
    private let clear = Scratch<UInt8>()

    init(header: ImageHeader, cancellation: Cancellation?, consume: ((PixelRun, RunPlacement) -> Void)? = nil)
    {
        canvas = header.area
        converter = PixelConverter(color: header.color)
        decodersWarnings = header.warnings
        self.cancellation = cancellation
        self.consume = consume
    }

    var warnings: [ImageWarning] { decodersWarnings + (converter.conversion?.warnings ?? []) }
    var picture: (sink: any PixelSink, shrink: Int)? { thumbnails.map { (self, $0.scale.factor) } }

    /// It is all taken in one step, since two jobs that each held a part could wait for each other forever.
    func reserveMemory(bytes: Int) throws(ImageError) {
        let more = thumbnails?.workingBytes ?? 0
        lease = nil
        lease = try MemoryBudget.shared.lease(bytes: min(bytes, .max - more) + more)
        try checkCancellation()
    }

    func releaseMemory() { lease = nil }

    func checkCancellation() throws(ImageError) { try cancellation?.check() }

    func warn(_ warning: ImageWarning) { decodersWarnings.append(warning) }

    func add(_ samples: SampleRun, at placement: RunPlacement) throws(ImageError) {
        try checkCancellation()
        thumbnails?.add(samples, in: color, at: placement)
        consume?(convert(samples), placement)
        try checkConversion()
    }

    /// Throws if the pixels so far needed a library that cannot be used.
    func checkConversion() throws(ImageError) {
        if let problem = converter.conversion?.libraryProblem { throw problem }
    }

    func addClear(count: Int, at placement: RunPlacement) throws(ImageError) {
        try checkCancellation()
        let run = PixelRun(start: clear.reserve(4 * count), count: count, channels: 4)
        thumbnails?.add(run, at: placement)
        consume?(run, placement)
    }

    /// Whether the color space changes gray or RGB pixels on their way to sRGB.
    var convertsColor: Bool {
        color != .srgb
            && [SampleLayout.rgb, .gray].contains {
                ColorConversion.make(from: color, layout: $0).transform != nil
            }
    }

    /// The pixels in sRGB, valid until the next call.
    func convert(_ samples: SampleRun) -> PixelRun { converter.convert(samples) }
}
