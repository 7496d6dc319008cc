import GalleryCodecs
import GalleryColor

/// Which gauges a request takes for one picture. Each gauge then asks for the cheapest decode that serves it.
struct Plan {
    private let options: MeasureOptions
    private let mean: MeanGauge
    private let sketch: SketchGauge?
    private let palette: HistogramGauge?
    private let accent: AccentGauge?

    init(_ request: Request, header: ImageHeader) {
        let isExact = request.isExact
        options = request.options
        mean = MeanGauge(header: header, options: options, isExact: isExact)
        sketch = options.needsSketch ? SketchGauge(header: header, options: options, isExact: isExact) : nil
        // The dominant color is a result in its own right, for which no estimate keeps the promise.
        let isPaletteExact = isExact || options.method == .dominant
        let count = options.clusterCount
        palette =
            count > 0
            ? HistogramGauge(header: header, options: options, clusterCount: count, isExact: isPaletteExact)
            : nil
        // An exact palette counts every pixel, which serves the accent too.
        let needsAccent = options.needsColors && !(isExact && palette != nil)
        accent = needsAccent ? AccentGauge(header: header, options: options, isExact: isExact) : nil
    }

    var gauges: [any Gauge] { ([mean, sketch, palette, accent] as [(any Gauge)?]).compactMap { $0 } }

    /// The gauges' readings, once they need nothing more.
    var measurement: ColorMeasurement {
        var measurement = mean.measurement
        if let palette { measurement.add(clusters: palette.clusters, options: options) }
        let colors = accent?.cells ?? palette?.cells ?? []
        measurement.extras = ExtraValues(options: options, sketch: sketch?.sketch, colors: colors)
        return measurement
    }

    /// An embedded preview keeps its promise for the plain mean of the whole picture, and for nothing finer.
    static func allowsEmbeddedPreview(_ request: Request) -> Bool {
        let options = request.options
        let isPlain = options.method == .mean && options.region == .whole && options.ignored.isEmpty
        return request.usesEmbeddedPreview && isPlain && !request.isExact
    }
}

extension Request {
    /// Everything besides the file that decides a record. This text is part of the cache's format: an option
    /// at its default is left out, so that adding an option does not orphan what is stored. The extra fields are
    /// left out too, since one entry gathers all that were ever asked for.
    package var cacheKey: String {
        var words = ["formula=\(Self.formulaVersion)", options.method.rawValue]
        if isExact { words.append("exact") }
        if usesEmbeddedPreview { words.append("thumbnails") }
        if options.region != .whole { words.append("region=\(options.region)") }
        words += options.ignored.map { "ignore=\($0.color.hex):\($0.tolerance)" }.sorted()
        if let backdrop = options.backdrop { words.append("backdrop=\(backdrop.hex)") }
        if options.paletteSize > 0 { words.append("palette=\(options.paletteSize)") }
        return words.joined(separator: " ")
    }
}
