import GalleryColor
import GalleryImaging

/// How the thumbnails that show a gallery's pictures are to be made.
package struct PictureSettings: Sendable {
    /// For the size, the format and the quality, nil means the default.
    let longerSide: Int?
    let format: Thumbnail.Format?
    let quality: Int?
    private let gamut: ThumbnailOptions.Gamut

    /// Throws unless this machine can write the format.
    package init(longerSide: Int?, format: Thumbnail.Format?, quality: Int?, gamut: ThumbnailOptions.Gamut?)
        throws(ImageError)
    {
        if let format { _ = try ImageEncoder.named(format) }
        self.longerSide = longerSide
        self.format = format
        self.quality = quality
        self.gamut = gamut ?? .srgb
    }

    func apply(to encoding: inout ThumbnailSpec.Encoding) {
        encoding.format = format ?? .jpeg
        encoding.quality = quality
        encoding.gamut = gamut
    }
}
