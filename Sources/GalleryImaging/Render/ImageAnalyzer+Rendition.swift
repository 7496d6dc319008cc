import GalleryCodecs
import GalleryColor
import GallerySystem

extension ImageAnalyzer {
    /// A file's picture, shrunk if need be so that neither side is longer than `longestSide`, which is clamped
    /// to 1...8192. The part that a cut file lacks is transparent.
    public func rendition(of file: ImagePath, longestSide: Int = 2048) throws(ImageError) -> Rendition {
        try rendition(of: .file(file), longestSide: longestSide)
    }

    package func rendition(of input: ImageInput, longestSide: Int = 2048, cancellation: Cancellation? = nil)
        throws(ImageError) -> Rendition
    {
        do {
            return try input.withSource(cancellation: cancellation) { source throws(ImageError) in
                let decoder = try ImageFormat.open(source, limits: ImageLimits(pixels: maxPixels)).decoder
                let picture = PictureGauge(header: decoder.header, longestSide: longestSide)
                try PictureReader(decoder: decoder, cancellation: cancellation).read([], picture: picture)
                return try picture.rendition()
            }
        } catch {
            throw ImageError(error.code, error.message, path: input.path)
        }
    }
}
