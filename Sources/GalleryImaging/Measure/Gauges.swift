import GalleryCodecs
import GalleryColor

/// The gauges that a set of options needs for one picture.
struct Gauges {
    private let options: MeasureOptions
    private let mean: MeanGauge
    private let sketch: SketchGauge?
    private let palette: HistogramGauge?
    private let accent: AccentGauge?

    init(header: ImageHeader, options: MeasureOptions, isExact: Bool) {
        self.options = options
        mean = MeanGauge(header: header, options: options, isExact: isExact)
        sketch = options.needsSketch ? SketchGauge(header: header, options: options, isExact: isExact) : nil
        // The dominant color is the record's main color, and no estimate of it meets the accuracy promise.
        let isPaletteExact = isExact || options.method == .dominant
        let count = options.clusterCount
        palette =
            count > 0
            ? HistogramGauge(header: header, options: options, clusterCount: count, isExact: isPaletteExact)
            : nil
        accent =
            options.needsReducedPicture
            ? AccentGauge(header: header, options: options, isExact: isExact) : nil
    }

    var all: [any Gauge] { ([mean, sketch, palette, accent] as [(any Gauge)?]).compactMap { $0 } }

    /// The gauges' combined result. It is valid once none needs more pixels.
    var measurement: ColorMeasurement {
        var measurement = mean.measurement
        if let palette { measurement.add(clusters: palette.clusters, options: options) }
        measurement.extras = ExtraValues(
            options: options, sketch: sketch?.sketch, colors: accent?.cells ?? [])
        return measurement
    }
}
