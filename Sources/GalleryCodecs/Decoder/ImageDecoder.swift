import GalleryColor

/// Reads one image of one format. It delivers pixels, and knows nothing of what is done with them.
package protocol ImageDecoder {
    /// Reads the header, and checks it against the limits.
    init(source: ByteSource, limits: ImageLimits) throws(ImageError)

    var header: ImageHeader { get }

    /// Delivers every pixel through the format's reference library. `shrink` is 1 unless the header allows more.
    func decode(into sink: any PixelSink, shrink: Int) throws(ImageError) -> Extent

    /// Delivers the same pixels sooner, or throws a `Doubt`, perhaps after delivering some.
    func decodeQuickly(into sink: any PixelSink) throws

    /// What can read part of the picture for much less than all of it, or a `Doubt`.
    func makeSurveyor(for host: any DecodingHost) throws -> any Surveyor

    /// A decoder for the small copy that the file holds of its picture, if that is seen to agree with the picture.
    func thumbnail() -> (any ImageDecoder)?
}

extension ImageDecoder {
    package func thumbnail() -> (any ImageDecoder)? { nil }

    package func decodeQuickly(into sink: any PixelSink) throws {
        throw Doubt("the format has no fast reader")
    }

    package func makeSurveyor(for host: any DecodingHost) throws -> any Surveyor {
        throw Doubt("the format cannot be surveyed")
    }
}

/// How much of an image a file held.
package enum Extent {
    case whole
    case cut
}
