import GalleryCodecs
import GalleryColor
import GallerySystem

/// Takes a decoder's pixels, and hands them on to the consumers.
final class PixelPipeline: PixelSink {
    let canvas: PixelArea
    var color: SourceColor {
        get { converter.color }
        set { converter.color = newValue }
    }

    private let cancellation: Cancellation?
    /// The consumers that the current pass feeds.
    private var consumers: [any Consumer]
    private let converter: PixelConverter
    private var decodersWarnings: [ImageWarning]
    private var lease: MemoryBudget.Lease?
    private let clear = Scratch<UInt8>()

    /// Starts a pass for the consumers.
    init(
        header: ImageHeader, consumers: [any Consumer] = [], scale: DecodedScale = DecodedScale(),
        cancellation: Cancellation? = nil
    ) {
        canvas = header.area
        converter = PixelConverter(color: header.color)
        decodersWarnings = header.warnings
        self.cancellation = cancellation
        self.consumers = consumers
        for consumer in consumers { consumer.startPass(at: scale) }
    }

    var warnings: [ImageWarning] { decodersWarnings + (converter.conversion?.warnings ?? []) }
    var feedsGauge: Bool { consumers.contains { $0.isGauge } }
    var picture: (any PixelSink)? { consumers.isEmpty ? nil : self }
    var wantedPlanes: [PlaneRequest] { consumers.flatMap(\.wantedPlanes) }

    func abandonPicture() { consumers = [] }

    /// Reserves the decoder's and the consumers' memory at once, since partial reservations could deadlock.
    func reserveMemory(bytes: Int) throws(ImageError) {
        let more = consumers.reduce(0) { $0 + $1.workingBytes }
        lease = nil
        lease = try MemoryBudget.shared.lease(bytes: min(bytes, .max - more) + more)
        try checkCancellation()
    }

    func releaseMemory() { lease = nil }

    func checkCancellation() throws(ImageError) { try cancellation?.check() }

    func warn(_ warning: ImageWarning) { decodersWarnings.append(warning) }

    func add(_ samples: SampleRun, at placement: RunPlacement) throws(ImageError) {
        try checkCancellation()
        var run = DecodedRun(samples, converter: converter)
        for consumer in consumers { consumer.add(&run, at: placement) }
    }

    func add(_ rows: PlaneRows, for request: PlaneRequest) throws(ImageError) {
        try checkCancellation()
        for consumer in consumers { consumer.add(rows, for: request) }
    }

    /// Throws if the pixels so far needed a library that cannot be used.
    func checkConversion() throws(ImageError) {
        if let problem = converter.conversion?.libraryProblem { throw problem }
    }

    func addClear(count: Int, at placement: RunPlacement) throws(ImageError) {
        try checkCancellation()
        let pixels = PixelRun(start: clear.reserve(4 * count), count: count, channels: 4)
        var run = DecodedRun(clear: pixels, converter: converter)
        for consumer in consumers { consumer.add(&run, at: placement) }
    }

    /// Ends the pass. Any later round of a survey delivers no rows.
    func finishPass() throws(ImageError) {
        try checkConversion()
        for consumer in exchange(&consumers, with: []) { try consumer.finishPass() }
    }

    /// Whether the color space changes gray or RGB pixels on their way to sRGB.
    var convertsColor: Bool {
        color != .srgb
            && [SampleLayout.rgb, .gray].contains {
                ColorConversion.make(from: color, layout: $0).transform != nil
            }
    }

    /// Converts samples to sRGB. The result is valid until the next call.
    func convert(_ samples: SampleRun) -> PixelRun { converter.convert(samples) }
}
