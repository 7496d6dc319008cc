import GalleryCodecs
import GalleryColor

/// Gathers the reduced picture that the accent is defined on: a JPEG's `BlockSquares`, or a `PixelSample`.
final class AccentGauge: Gauge {
    var need: Need = .everyPixel
    private(set) var cells: [ColorHistogram.Cell] = []

    private var squares: BlockSquares?
    /// Used for other formats, and for a JPEG that cannot be surveyed.
    private var sample: PixelSample

    init(header: ImageHeader, options: MeasureOptions, isExact: Bool) {
        let selection = PixelSelection(header: header, options: options)
        sample = PixelSample(of: selection)
        // A block's mean says nothing of which of its pixels are to be ignored.
        guard options.ignored.isEmpty else { return }
        squares = BlockSquares(header: header, areas: selection.areas)

        var request = Survey.Request(areas: selection.areas, tolerance: nil)
        request.effort = 0
        if squares != nil {
            need = .survey(request)
        } else if header.mcuSize == nil, !isExact, let places = sample.places {
            // Exact measurements decode every pixel anyway, and pick the same places from those.
            request.places = places
            need = .survey(request)
        }
    }

    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        guard squares != nil else { return sample.addPicked(run) }
        squares?.add(run, at: placement, within: area)
        // Finish early: a later failure, in a part that only other gauges need, must not change the accent.
        if need != .nothing, squares?.isComplete == true { finish(with: squares?.histogram.roughCells ?? []) }
    }

    func add(_ patch: ConvertedPatch) {}

    func finishSurvey(_ report: SurveyReport) {
        if squares == nil { finish(with: sample.cells) } else if need != .nothing { need = .everyPixel }
    }

    func startPass(at scale: DecodedScale) { sample.restart() }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) { sample.add(run.pixels, at: placement) }

    func finishPass() {
        if sample.finishPass() { finish(with: sample.cells) }
    }

    private func finish(with cells: [ColorHistogram.Cell]) {
        self.cells = cells
        need = .nothing
    }
}
