import GalleryCodecs
import GalleryColor

/// Finds how much the picture has of each color.
final class HistogramGauge: PixelGauge {
    var need: GaugeNeed = .everyPixel
    private(set) var cells: [ColorHistogram.Cell] = []

    private var selection: PixelSelection
    private var histogram = ColorHistogram()

    init(header: ImageHeader, options: MeasureOptions) {
        selection = PixelSelection(header: header, options: options)
    }

    func startPass() { histogram = ColorHistogram() }

    func add(_ run: PixelRun, at placement: RunPlacement) {
        selection.select(run, at: placement) { histogram.add($0) }
    }

    func finishPass() {
        cells = histogram.cells
        need = .nothing
    }
}
