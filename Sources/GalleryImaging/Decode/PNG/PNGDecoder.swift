internal import CGalleryShims
import GalleryColor

struct PNGDecoder: ImageDecoder {
    private let source: ByteSource
    private let structure: PNGStructure

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        structure = try PNGStructure(source: source, limits: limits)
    }

    var header: ImageHeader { structure.header }

    func decode(into pipeline: RowPipeline, shrink: Int) throws(ImageError) -> Extent {
        let frame = try PNGFrame(source: source, structure: structure)
        let session = try CodecSession(gb_png_codec(), title: "PNG", source: source, splice: frame.file)
        return try session.deliverRows(to: pipeline, covering: frame.area)
    }

    func measureQuickly(_ job: MeasuringJob) throws -> Reading {
        try job.read { pipeline in
            try PNGRowReader(source: source, structure: structure).deliverRows(to: pipeline)
            return .whole
        }
    }
}
