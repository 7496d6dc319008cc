import GalleryColor

@testable import GalleryCodecs
@testable import GalleryImaging

/// Runs `body` on a source that borrows `bytes`.
func withSource<Value>(_ bytes: [UInt8], _ body: (ByteSource) throws -> Value) rethrows -> Value {
    try bytes.withUnsafeBytes { try body(ByteSource(borrowing: $0)) }
}

/// A pipeline for decoders that are called directly.
func makePipeline(_ consume: @escaping (PixelRun, RunPlacement) -> Void = { _, _ in }) -> PixelPipeline {
    PixelPipeline(header: ImageHeader(width: 0, height: 0), cancellation: nil, consume: consume)
}

/// The mean that a survey gives, or nil if the file is left to a full decode.
func surveyedMean(of bytes: [UInt8], _ options: MeasureOptions = MeasureOptions()) throws -> SRGBColor? {
    try withSource(bytes) { source in
        let decoder = try ImageFormat.open(source, limits: ImageLimits(pixels: 1 << 28)).decoder
        let gauge = MeanGauge(header: decoder.header, options: options, isExact: false)
        try PictureReader(decoder: decoder, cancellation: nil).survey([gauge])
        return gauge.measurement.color
    }
}

/// The readers that gave a file its record.
func route(of bytes: [UInt8], _ analyzer: GalleryAnalyzer = GalleryAnalyzer()) -> [Route.Reader] {
    analyzer.analysis(of: .bytes(bytes)).route.served
}

extension PictureNotes {
    init(of bytes: [UInt8]) { self = withSource(bytes) { PictureNotes(source: $0, path: .unnamed) } }
}
