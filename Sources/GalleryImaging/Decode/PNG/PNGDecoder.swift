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
        // libpng would drop a damaged tRNS in silence, and hidden pixels would then count.
        if let transparency = structure.chunks["tRNS"],
            transparency.body.count > 256 || transparency.contents(in: source) == nil
        {
            throw .damaged("PNG", "its transparency chunk is malformed or fails its checksum")
        }
        return try CodecSession(gb_png_codec(), title: "PNG", source: source).deliverRows(to: pipeline)
    }

    func measureQuickly(_ job: MeasuringJob) throws -> Reading {
        try job.read { pipeline in
            try PNGRowReader(source: source, structure: structure).deliverRows(to: pipeline)
            return .whole
        }
    }
}
