import GalleryCodecs
import GalleryColor
import GallerySystem

extension OpenImage {
    /// Re-encoding a JPEG at this quality makes no visible difference.
    private static let embeddedQuality: Int = 95

    /// Converts a picture that is embedded in an SVG drawing to an upright PNG or JPEG in sRGB.
    static func plainPicture(_ bytes: [UInt8], limits: ImageLimits, cancellation: Cancellation?)
        throws(ImageError)
        -> Thumbnail
    {
        let image = try OpenImage(.bytes(bytes), limits, cancellation: cancellation)
        let header = image.header
        let format = image.format.flatMap { Thumbnail.Format(rawValue: $0.id) }
        let isPlain =
            (format == .png || format == .jpeg) && header.orientation == .upright && header.color == .srgb

        var encoding = ThumbnailSpec.Encoding(
            format: format == .jpeg ? .jpeg : .png, quality: embeddedQuality)
        encoding.isRendition = true
        let fullSize = ThumbnailSpec(.longerSide(max(header.width, header.height)), encoding: encoding)
        // A picture that needs no conversion is still decoded, to find any damage.
        let record = try image.read(measuring: Measuring(), thumbnails: isPlain ? [] : [fullSize])
        guard record.status != .partial else { throw .cutShort(image.format?.title ?? "image") }
        guard isPlain, let format else { return record.thumbnails[0] }
        var picture = Thumbnail(width: header.width, height: header.height, format: format)
        picture.data = bytes
        return picture
    }
}
