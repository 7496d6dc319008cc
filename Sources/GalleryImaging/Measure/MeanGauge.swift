import GalleryCodecs
import GalleryColor

/// Finds the color and the coverage. A plain mean may come from a survey, within the accuracy promise.
final class MeanGauge: Gauge {
    /// In levels: the most that block means may be off by, and about a sixth of that for the standard error.
    static let tolerance: Double = 1
    private static let largestStandardError: Double = 0.16

    var need: Need = .everyPixel
    private(set) var measurement = ColorMeasurement(color: nil, coverage: 0)

    private let method: ColorMethod
    private var selection: PixelSelection
    private var tally: ColorTally
    private var reducedSums: SIMD4<Int64> = .zero
    private var error: SampledError

    init(header: ImageHeader, options: MeasureOptions, isExact: Bool) {
        method = options.method
        selection = PixelSelection(header: header, options: options)
        tally = ColorTally(method: method)
        error = SampledError(pixelCount: selection.pixelCount)
        if !isExact, method == .mean, options.ignored.isEmpty {
            need = .survey(Survey.Request(areas: selection.areas, tolerance: Self.tolerance))
        }
    }

    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        reducedSums &+= run.weightedSums(at: placement, within: area)
    }

    func add(_ patch: ConvertedPatch) {
        error.add(patch.error(within: selection.areas), weight: patch.weight)
    }

    func finishSurvey(_ report: SurveyReport) {
        switch report {
        case .truePixels: settle(correction: .zero)
        case .vouchedBlocks(let bias, _): settle(correction: bias)
        case .sampledBlocks where error.standardError <= Self.largestStandardError:
            settle(correction: error.correction)
        case .sampledBlocks(let mostEffort): askForMore(upTo: mostEffort)
        }
    }

    /// Takes the survey's mean as the result. Coverage is 1, since only opaque pictures are surveyed.
    private func settle(correction: SIMD3<Double>) {
        let levels = SRGBColor(weightedSums: reducedSums).levels + correction
        measurement = ColorMeasurement(color: SRGBColor(levels: levels), coverage: 1)
        need = .nothing
    }

    /// Asks for one larger survey, or else every pixel. The standard error falls with the square root of the
    /// sample size, and the retry gets twice the size that this predicts.
    private func askForMore(upTo mostEffort: Double) {
        let ratio = error.standardError / Self.largestStandardError
        let effort = max(2 * ratio * ratio, min(4, mostEffort))
        guard case .survey(var request) = need, request.effort == 1, effort <= mostEffort else {
            need = .everyPixel
            return
        }
        request.effort = effort
        need = .survey(request)
        reducedSums = .zero
        error = SampledError(pixelCount: selection.pixelCount)
    }

    func startPass(at scale: DecodedScale) { tally = ColorTally(method: method) }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) {
        selection.select(run.pixels, at: placement) { tally.add($0) }
    }

    func finishPass() {
        measurement = tally.measurement
        need = .nothing
    }
}

extension PixelSelection {
    init(header: ImageHeader, options: MeasureOptions) {
        self.init(
            width: header.width, height: header.height, orientation: header.orientation, options: options)
    }
}
