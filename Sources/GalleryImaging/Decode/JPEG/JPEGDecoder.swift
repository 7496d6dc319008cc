internal import CGalleryShims
import GalleryColor

struct JPEGDecoder: ImageDecoder {
    private let source: ByteSource
    private let structure: JPEGStructure

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try JPEGStructure(source: source, limits: limits)
    }

    var header: ImageHeader { structure.header }

    func decode(into pipeline: RowPipeline, shrink: Int) throws(ImageError) -> Extent {
        var settings = gb_settings()
        settings.shrink = Int32(shrink)
        let session = try CodecSession(
            gb_jpeg_codec(), title: "JPEG", source: source, splice: Splice(0..<structure.end),
            settings: settings)
        guard session.picture.width == header.width, session.picture.height == header.height else {
            throw .damaged("JPEG", "its frame headers disagree")
        }
        return try session.deliverRows(to: pipeline)
    }

    func measureQuickly(_ job: MeasuringJob) throws -> Reading {
        try Doubt.unless(job.allowsEstimate && BlockMeans.canStandIn(for: header))
        let coding = try JPEGCoding(source: source, structure: structure)
        return try job.estimate { pipeline in
            guard structure.frame.isProgressive else {
                return try BaselineEstimator(source: source, coding: coding, pipeline: pipeline).mean()
            }
            try Doubt.unless(structure.endMarker != nil)
            try pipeline.reserveMemory(bytes: coding.progressiveWorkingBytes)
            return try ProgressiveEstimator(source: source, coding: coding, pipeline: pipeline).mean()
        }
    }
}
