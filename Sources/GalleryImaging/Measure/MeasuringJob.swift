import GalleryCodecs
import GalleryColor
import GallerySystem

/// The measuring of one image: it sets up the gauges that the options call for, and makes a record of their readings.
struct MeasuringJob {
    let format: ImageFormat
    let decoder: any ImageDecoder
    let options: MeasureOptions
    let isExact: Bool
    let cancellation: Cancellation?

    /// Returns the record, and whether installing an optional library would change it.
    func run(path: ImagePath, picture: PictureGauge? = nil) throws(ImageError) -> (
        record: ImageRecord, lacksLibrary: Bool
    ) {
        let header = decoder.header
        let mean = MeanGauge(header: header, options: options, isExact: isExact)
        let clusters = options.clusterCount > 0 ? HistogramGauge(header: header, options: options) : nil
        let reader = PictureReader(decoder: decoder, cancellation: cancellation)
        try reader.read([mean], and: clusters.map { [$0] } ?? [], picture: picture)

        var measurement = mean.measurement
        if let clusters {
            measurement.add(
                clusters: Clustering.palette(of: clusters.cells, count: options.clusterCount),
                options: options)
        }
        return (try record(of: measurement, path: path, reader: reader), reader.libraryProblem != nil)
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
