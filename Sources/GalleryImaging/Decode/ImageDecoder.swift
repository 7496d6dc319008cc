import GalleryColor

/// What a decoder knows before it touches a pixel.
struct ImageHeader {
    /// The size as stored, before the orientation applies.
    var width: Int
    var height: Int
    var orientation: Orientation = .upright
    var color: SourceColor = .srgb
    var warnings: [String] = []
    /// Whether `decode` can shrink by 2, 4 or 8 as it goes.
    var canShrink: Bool = false

    var uprightSize: (width: Int, height: Int) { orientation.size(width: width, height: height) }
}

/// How much of an image a file held.
enum Extent {
    case whole
    case cut
}

/// Reads one image of one format. Making a decoder reads the header, and checks it against the limits.
protocol ImageDecoder {
    var header: ImageHeader { get }

    /// Delivers every pixel through the format's reference library. `shrink` is 1 unless the header allows more.
    func decode(into pipeline: RowPipeline, shrink: Int) throws(ImageError) -> Extent

    /// Measures the image by a fast path, within the accuracy promise. Throws if there is none that is sure.
    func measureQuickly(_ job: MeasuringJob) throws -> Reading
}

extension ImageDecoder {
    func measureQuickly(_ job: MeasuringJob) throws -> Reading { throw Doubt() }
}
