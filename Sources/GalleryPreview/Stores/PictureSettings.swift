import GalleryColor
import GalleryImaging

/// How the thumbnails that show a gallery's pictures are to be made.
package struct PictureSettings: Sendable {
    let longerSide: Int
    private let format: Thumbnail.Format
    /// Nil stands for the default.
    let quality: Int?
    private let gamut: ThumbnailOptions.Gamut

    /// Nil stands for a default. Throws unless this machine can write the format.
    package init(longerSide: Int?, format: Thumbnail.Format?, quality: Int?, gamut: ThumbnailOptions.Gamut?)
        throws(ImageError)
    {
        self.longerSide = longerSide ?? ThumbnailSpec.defaultShownSide
        self.format = try ImageEncoder.named(format ?? .jpeg).format
        self.quality = quality
        self.gamut = gamut ?? .srgb
    }

    func apply(to encoding: inout ThumbnailSpec.Encoding) {
        encoding.format = format
        encoding.quality = quality
        encoding.gamut = gamut
    }
}
