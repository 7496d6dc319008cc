import GalleryColor

/// What one pass over an image found.
struct Reading {
    var measurement: ColorMeasurement
    var extent: Extent
    var warnings: [String]
    /// Whether installing an optional library would change the result.
    var lacksLibrary: Bool
}

/// The measuring of one image: it joins a source of rows to the color conversion and an accumulator.
struct MeasuringJob {
    let header: ImageHeader
    let options: MeasureOptions
    let cancellation: Cancellation?

    /// Measures the rows that `deliver` puts into a fresh pipeline.
    func read(_ deliver: (RowPipeline) throws(ImageError) -> Extent) throws(ImageError) -> Reading {
        var accumulator = ColorAccumulator(
            width: header.width, height: header.height, orientation: header.orientation, options: options)
        let pipeline = RowPipeline(header: header, cancellation: cancellation) { accumulator.add($0, at: $1) }
        let extent = try deliver(pipeline)
        return Reading(
            measurement: accumulator.measurement, extent: extent, warnings: pipeline.warnings,
            lacksLibrary: pipeline.lacksLibrary)
    }
}
