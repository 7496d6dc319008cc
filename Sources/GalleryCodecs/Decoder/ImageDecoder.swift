import GalleryColor

/// Reads one image. It delivers pixels, and knows nothing of what is done with them.
package protocol ImageDecoder {

    var header: ImageHeader { get }

    /// How much of its animation the file holds, or nil for a still. Only the first frame is ever decoded.
    var animation: Extent? { get }

    /// Delivers every pixel through the format's reference library.
    func decode(into sink: any PixelSink) throws(ImageError) -> Extent

    // Each of the rest is nil where the format cannot do it.

    /// A reader that delivers the same pixels as `decode`, but faster.
    var fastReader: (any FastReader)? { get }

    /// Makes a reader that samples the picture, for less than a decode. Throws a `Doubt` if it is unsuited.
    func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)?

    /// A decoder for the picture at a half, a quarter or an eighth of its size, which costs less. A picture
    /// may allow only some of these.
    func shrunk(by factor: Int) -> (any ImageDecoder)?

    /// A decoder for a drawing at another size, which may be larger.
    func drawn(at size: SIMD2<Int>) throws(ImageError) -> (any ImageDecoder)?

    /// A decoder for a drawing whose embedded pictures have been through `convert`.
    func convertingPictures(with convert: PictureConverter) throws(ImageError) -> (any ImageDecoder)?

    /// A decoder for the file's embedded preview, if a check finds that it matches the picture.
    func embeddedPreview() -> (any ImageDecoder)?
}

/// The decoder of a file format.
package protocol FileDecoder: ImageDecoder {
    /// Reads the header, and checks it against the limits.
    init(source: ByteSource, limits: ImageLimits) throws(ImageError)
}

extension ImageDecoder {
    package var animation: Extent? { nil }
    package var fastReader: (any FastReader)? { nil }
    package func makeSurveyor(for host: any DecodingHost) throws -> (any Surveyor)? { nil }
    package func shrunk(by factor: Int) -> (any ImageDecoder)? { nil }
    package func drawn(at size: SIMD2<Int>) throws(ImageError) -> (any ImageDecoder)? { nil }
    package func convertingPictures(with convert: PictureConverter) throws(ImageError) -> (any ImageDecoder)?
    { nil }
    package func embeddedPreview() -> (any ImageDecoder)? { nil }
}

/// Reads the common kinds of a format faster than its reference library does.
package protocol FastReader {
    /// Throws a `Doubt` at an uncommon or damaged file, perhaps after delivering some rows.
    func deliverRows(to sink: any PixelSink) throws
}

/// How much of an image a file held.
package enum Extent {
    case whole
    case cut
}
