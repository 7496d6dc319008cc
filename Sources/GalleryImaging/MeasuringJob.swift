import GalleryColor

/// The measuring of one image: it joins a source of rows to the color conversion and an accumulator.
struct MeasuringJob {
    let header: ImageHeader
    let options: MeasureOptions
    let isExact: Bool
    let cancellation: Cancellation?

    /// Whether a close estimate of the whole picture's mean will do.
    var allowsEstimate: Bool { !isExact && options.needsOnlyMean }

    /// Tries the format's fast path, and otherwise reads every pixel with its reference decoder.
    func run(_ decoder: any ImageDecoder) throws(ImageError) -> Reading {
        do {
            return try decoder.measureQuickly(self)
        } catch {
            // Whatever stopped the fast path is the reference decoder's to judge, unless nobody wants the answer.
            try cancellation?.check()
        }
        return try read { pipeline throws(ImageError) in try decoder.decode(into: pipeline, shrink: 1) }
    }

    /// Measures the rows that `deliver` puts into a fresh pipeline.
    func read<Failure>(_ deliver: (RowPipeline) throws(Failure) -> Extent) throws(Failure) -> Reading {
        var accumulator = ColorAccumulator(
            width: header.width, height: header.height, orientation: header.orientation, options: options)
        let pipeline = RowPipeline(header: header, cancellation: cancellation) { accumulator.add($0, at: $1) }
        let extent = try deliver(pipeline)
        return Reading(accumulator.measurement, extent: extent, pipeline: pipeline)
    }

    /// Takes an opaque picture's mean levels from `mean`, which gets a pipeline to convert colors with.
    func estimate(_ mean: (RowPipeline) throws -> SIMD3<Double>) rethrows -> Reading {
        let pipeline = RowPipeline(header: header, cancellation: cancellation) { _, _ in }
        let measurement = ColorMeasurement(color: SRGBColor(levels: try mean(pipeline)), coverage: 1)
        return Reading(measurement, extent: .whole, pipeline: pipeline)
    }
}
