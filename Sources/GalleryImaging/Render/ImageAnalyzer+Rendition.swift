import GalleryCodecs
import GalleryColor
import GallerySystem

extension ImageAnalyzer {
    /// A file's picture, shrunk if need be so that neither side is longer than `longestSide`, which is clamped
    /// to 1...8192. The part that a cut file lacks is transparent.
    public func rendition(of file: ImagePath, longestSide: Int = 2048) throws(ImageError) -> Rendition {
        var plan = RenditionPlan.embedded
        plan.longestSide = longestSide
        do {
            return try renditions(of: .file(file), plan: plan, cancellation: nil)[0]
        } catch {
            throw ImageError(error.code, error.message, path: file)
        }
    }

    /// An image's record and its copies, narrowest first, from one decode. A `saved` record is not measured again.
    package func recordAndRenditions(
        of input: ImageInput, saved: ImageRecord?, plan: RenditionPlan, cancellation: Cancellation?
    ) throws(ImageError) -> (record: ImageRecord, renditions: [Rendition]) {
        if let saved { return (saved, try renditions(of: input, plan: plan, cancellation: cancellation)) }
        return try input.withSource(cancellation: cancellation) { source throws(ImageError) in
            var job = try job(for: source)
            // Every pixel comes by anyway, so a survey would only be a second decode.
            var analyzer = self
            analyzer.isExact = isExact || job.decoder.header.isCostlyToSurvey
            job.isExact = analyzer.isExact
            let picture = PictureGauge(header: job.decoder.header, plan: plan)
            let record = try analyzer.lookUp(source, path: input.path) { () throws(ImageError) in
                try job.run(path: input.path, picture: picture)
            }
            if picture.need != .nothing {
                try PictureReader(decoder: job.decoder, cancellation: cancellation).read([], picture: picture)
            }
            return (record, try picture.renditions())
        }
    }

    private func renditions(of input: ImageInput, plan: RenditionPlan, cancellation: Cancellation?)
        throws(ImageError) -> [Rendition]
    {
        try input.withSource(cancellation: cancellation) { source throws(ImageError) in
            let decoder = try ImageFormat.open(source, limits: ImageLimits(pixels: maxPixels)).decoder
            let picture = PictureGauge(header: decoder.header, plan: plan)
            try PictureReader(decoder: decoder, cancellation: cancellation).read([], picture: picture)
            return try picture.renditions()
        }
    }
}
