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

    /// An image's record and its picture, from one decode. The picture is nil if the record is an error.
    package func recordAndRendition(
        of input: ImageInput, longestSide: Int = 2048, cancellation: Cancellation?
    )
        -> (record: ImageRecord, rendition: Rendition?)
    {
        do {
            return try input.withSource(cancellation: cancellation) { source throws(ImageError) in
                var job = try job(for: source)
                // Every pixel comes by anyway, so a survey would only be a second decode.
                var analyzer = self
                analyzer.isExact = isExact || job.decoder.header.isCostlyToSurvey
                job.isExact = analyzer.isExact
                let picture = PictureGauge(header: job.decoder.header, longestSide: longestSide)
                let record = try analyzer.lookUp(source, path: input.path) { () throws(ImageError) in
                    try job.run(path: input.path, picture: picture)
                }
                if picture.need != .nothing {
                    try PictureReader(decoder: job.decoder, cancellation: cancellation).read(
                        [], picture: picture)
                }
                return (record, try picture.rendition())
            }
        } catch {
            return (ImageRecord(path: input.path, error: error), nil)
        }
    }
}
