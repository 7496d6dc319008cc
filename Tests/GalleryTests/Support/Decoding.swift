import GalleryColor

@testable import GalleryCodecs
@testable import GalleryImaging

/// Runs `body` on a source that borrows `bytes`.
func withSource<Value>(_ bytes: [UInt8], _ body: (ByteSource) throws -> Value) rethrows -> Value {
    try bytes.withUnsafeBytes { try body(ByteSource(borrowing: $0)) }
}

/// Hands every run of pixels to a closure.
private final class RunReceiver: Consumer {
    let need = Need.everyPixel
    let workingBytes = 0
    let isGauge = true
    let receive: (PixelRun, RunPlacement) -> Void

    init(_ receive: @escaping (PixelRun, RunPlacement) -> Void) { self.receive = receive }

    func startPass(at scale: DecodedScale) {}
    func add(_ run: inout DecodedRun, at placement: RunPlacement) { receive(run.pixels, placement) }
    func finishPass() {}
}

extension PixelPipeline {
    /// A pipeline that hands its pixels to `receive`, for tests that call a decoder directly.
    convenience init(
        header: ImageHeader = ImageHeader(width: 0, height: 0),
        receive: @escaping (PixelRun, RunPlacement) -> Void
    ) {
        self.init(header: header, consumers: [RunReceiver(receive)])
    }
}

func plan(for image: OpenImage, _ analyzer: GalleryAnalyzer) throws -> Plan {
    try Plan(for: image, measuring: analyzer.measuring, thumbnails: analyzer.thumbnails?.specs ?? [])
}

/// The mean that a survey gives, or nil if the file is left to a full decode.
func surveyedMean(of bytes: [UInt8], _ options: MeasureOptions = MeasureOptions()) throws -> SRGBColor? {
    let image = try OpenImage(.bytes(bytes), ImageLimits())
    let plan = try plan(for: image, GalleryAnalyzer(options: options))
    _ = try PlanRunner.run(plan.steps.filter { $0.reader == .survey }, on: image.file)
    return plan.gauges?.measurement.color
}

/// The readers that gave a file its record.
func route(of bytes: [UInt8], _ analyzer: GalleryAnalyzer = GalleryAnalyzer()) -> [Route.Reader] {
    analyzer.analysis(of: .bytes(bytes)).route.served
}

extension PictureMetadata {
    init(of bytes: [UInt8]) throws { self = try ImageFile(.bytes(bytes)).metadata() }
}

extension XMPProperties {
    init(_ packet: String) throws {
        try self.init(of: withSource(Array(packet.utf8), StoredMetadata.init(sidecar:)), named: "its XMP")
    }
}

extension Route {
    /// The readers that finished without giving up.
    var served: [Reader] { steps.filter { $0.doubt == nil }.map(\.reader) }
}
