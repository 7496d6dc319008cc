import GalleryCodecs
import GalleryColor

/// Finds how much the picture has of each color, finely enough for a palette of some size.
///
/// Block means serve where the detail inside blocks is slight beside the distances in the palette. They would turn
/// red text on white into pink, so elsewhere it takes true pixels: from patches, or else from a pass over the picture.
final class HistogramGauge: Gauge {
    /// One account of the picture's colors, and its palette.
    private struct Candidate {
        let cells: [ColorHistogram.Cell]
        let clusters: [PaletteColor]

        init(_ histogram: ColorHistogram, clusterCount: Int) {
            cells = histogram.cells
            clusters = Clustering.palette(of: cells, count: clusterCount)
        }

        func fit(to cells: [ColorHistogram.Cell]) -> Double {
            Clustering.meanDistance(from: cells, to: clusters)
        }
    }

    /// About how many levels of gray make 1 in Oklab.
    private static let levelsOfOklab: Double = 290
    /// A palette needs no more pixels than this, and so many more for each of its colors.
    private static let basePixels: Int = 16_000
    private static let pixelsAColor: Int = 2000
    /// A patch's pixels are much alike, so it is the patches that must be many.
    private static let basePatches: Double = 600
    private static let patchesAColor: Double = 60

    var need: GaugeNeed = .everyPixel
    private(set) var cells: [ColorHistogram.Cell] = []
    /// The palette of those cells.
    var clusters: [PaletteColor] {
        let palette = knownClusters ?? Clustering.palette(of: cells, count: clusterCount)
        return spacing > 1 ? Clustering.improved(palette, of: cells) : palette
    }

    private let clusterCount: Int
    private var knownClusters: [PaletteColor]?
    private var selection: PixelSelection
    private var histogram = ColorHistogram()
    private var sampled = ColorHistogram()
    private var patchCount: Double = 0
    /// How many pixels of the picture each one that is taken stands for.
    private var spacing: Int

    init(header: ImageHeader, options: MeasureOptions, clusterCount: Int, isExact: Bool) {
        self.clusterCount = clusterCount
        selection = PixelSelection(header: header, options: options)
        spacing =
            isExact ? 1 : max(selection.pixelCount / (Self.basePixels + Self.pixelsAColor * clusterCount), 1)
        // A block's mean says nothing of which of its pixels are to be ignored.
        if !isExact, options.ignored.isEmpty {
            need = .survey(Survey.Request(areas: selection.areas, tolerance: MeanGauge.tolerance))
        }
    }

    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        let rows = (placement.y..<placement.y + placement.size).clamped(to: area.y).count
        let step = max(spacing / (placement.size * placement.size), 1)
        Self.add(run, to: &histogram, step: step, at: placement, weight: Int64(rows))
    }

    func add(_ patch: ConvertedPatch) {
        patchCount += 1
        // An odd step falls on other columns in each row of a patch.
        patch.forEachRun(within: selection.areas) {
            sampled.add($0, step: 5, weight: Int64(16 * patch.weight) + 1)
        }
    }

    func finishSurvey(_ report: SurveyReport) {
        guard var request else { return }
        let isSecondRound = request.leastPatches > 0
        let reduced = Candidate(histogram, clusterCount: clusterCount)
        let wantedPatches = Self.basePatches + Self.patchesAColor * Double(clusterCount)
        switch report {
        case .truePixels:
            return settle(on: reduced)
        case .vouchedBlocks(_, let detail):
            if Self.isSlight(detail, besideFit: reduced.fit(to: reduced.cells)) { return settle(on: reduced) }
        case .sampledBlocks:
            // A palette made from the patches flatters itself on them, so block means get some of the promised slack.
            let patches = Candidate(sampled, clusterCount: clusterCount)
            let isEnough = isSecondRound || patchCount >= wantedPatches
            let allowed = patches.fit(to: patches.cells) * (isEnough ? 1.02 : 1.05) + 0.001
            if reduced.fit(to: patches.cells) <= allowed { return settle(on: reduced) }
            if isEnough { return settle(on: patches) }
        }
        request.tolerance = nil
        request.leastPatches = wantedPatches
        need = .survey(request)
        histogram = ColorHistogram()
        sampled = ColorHistogram()
        patchCount = 0
    }

    private func settle(on candidate: Candidate) {
        cells = candidate.cells
        knownClusters = candidate.clusters
        need = .nothing
    }

    /// Whether a palette that fits the block means by `fit`, in Oklab, is about as good for the true pixels. Texture
    /// mixes colors that the blocks around it show anyway, so there may be more of it than of a pattern or of text.
    private static func isSlight(_ detail: BlockDetail, besideFit fit: Double) -> Bool {
        let fitInLevels = fit * levelsOfOklab
        let isTexture = detail.luma <= 1.4 * detail.contrast
        return detail.luma <= fitInLevels * (isTexture ? 2.3 : 0.6) && detail.chroma <= fitInLevels * 0.85
    }

    func startPass() { histogram = ColorHistogram() }

    func add(_ run: PixelRun, at placement: RunPlacement) {
        selection.select(run, at: placement) { Self.add($0, to: &histogram, step: spacing, at: placement) }
    }

    func finishPass() {
        // Where little is visible, too few of the pixels taken may have been.
        guard spacing == 1 || histogram.weight >= 255 * Int64(Self.basePixels / 4) else {
            spacing = 1
            return
        }
        cells = histogram.cells
        need = .nothing
    }

    /// Adds every `step`th pixel, from a start that the run's place decides, so that no stripes line up with them.
    private static func add(
        _ run: PixelRun, to histogram: inout ColorHistogram, step: Int, at placement: RunPlacement,
        weight: Int64 = 1
    ) {
        let scattered = (UInt64(placement.y) &+ UInt64(placement.x) << 20) &* 0x9e37_79b9_7f4a_7c15
        let first = Int(((scattered ^ scattered >> 29) &* 0xbf58_476d_1ce4_e5b9) >> 33) % step
        if first < run.count { histogram.add(run[first..<run.count], step: step, weight: weight) }
    }
}
