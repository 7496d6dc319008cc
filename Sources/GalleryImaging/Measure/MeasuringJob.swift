import GalleryCodecs
import GalleryColor
import GallerySystem

/// The measuring of one image: it sets up the gauges that the options call for, and makes a record of their readings.
struct MeasuringJob {
    /// A record, and whether installing an optional library would change it.
    typealias Outcome = (record: ImageRecord, lacksLibrary: Bool)

    /// The extra fields get colors that would do for a palette of this size, whatever size is asked for.
    private static let colorsOfExtras: Int = 5

    let format: ImageFormat
    let decoder: any ImageDecoder
    let options: MeasureOptions
    var isExact: Bool
    let cancellation: Cancellation?
    var usesThumbnails: Bool = false

    func run(path: ImagePath, picture: PictureGauge? = nil) throws(ImageError) -> Outcome {
        // A thumbnail keeps its promise for the plain mean of the whole picture, and for nothing finer.
        let isPlain = options.method == .mean && options.region == .whole && options.ignored.isEmpty
        if usesThumbnails, isPlain, !isExact, picture == nil, let thumbnail = decoder.thumbnail() {
            let job = MeasuringJob(
                format: format, decoder: thumbnail, options: options, isExact: true,
                cancellation: cancellation)
            var outcome = try job.run(path: path)
            outcome.record.width = decoder.header.uprightSize.width
            outcome.record.height = decoder.header.uprightSize.height
            outcome.record.isFromThumbnail = true
            return outcome
        }
        let header = decoder.header
        let mean = MeanGauge(header: header, options: options, isExact: isExact)
        let sketch =
            options.needsSketch ? SketchGauge(header: header, options: options, isExact: isExact) : nil
        // The dominant color is a result in its own right, for which no estimate keeps the promise.
        let palette = histogramGauge(
            clusterCount: options.clusterCount, isExact: isExact || options.method == .dominant)
        let isShared = isExact || (options.clusterCount == Self.colorsOfExtras && options.method != .dominant)
        let colors =
            options.needsColors
            ? (isShared ? palette : nil)
                ?? histogramGauge(clusterCount: Self.colorsOfExtras, isExact: isExact) : nil
        let gauges: [(any Gauge)?] = [mean, sketch, palette, colors === palette ? nil : colors]
        let reader = PictureReader(decoder: decoder, cancellation: cancellation)
        try reader.read(gauges.compactMap { $0 }, picture: picture)

        var measurement = mean.measurement
        if let palette { measurement.add(clusters: palette.clusters, options: options) }
        measurement.extras = ExtraValues(
            options: options, sketch: sketch?.sketch, colors: colors?.cells ?? [])
        return (try record(of: measurement, path: path, reader: reader), reader.libraryProblem != nil)
    }

    private func histogramGauge(clusterCount: Int, isExact: Bool) -> HistogramGauge? {
        guard clusterCount > 0 else { return nil }
        return HistogramGauge(
            header: decoder.header, options: options, clusterCount: clusterCount, isExact: isExact)
    }

    private func record(of measurement: ColorMeasurement, path: ImagePath, reader: PictureReader)
        throws(ImageError)
        -> ImageRecord
    {
        var record = ImageRecord(path: path, measurement: measurement)
        var warnings = reader.warnings
        if reader.extent == .cut {
            // The missing part of a file that showed nothing may well be visible.
            guard record.color != nil else { throw .cutShort(format.title) }
            record.status = .partial
            warnings.insert(
                ImageWarning(
                    .cutShort, "the file is cut short, so this is the color of the part that is there"), at: 0
            )
        }
        record.format = format.id
        record.width = decoder.header.uprightSize.width
        record.height = decoder.header.uprightSize.height
        record.warnings = warnings.map(\.message)
        record.warningCodes = warnings.map(\.code)
        return record
    }
}
