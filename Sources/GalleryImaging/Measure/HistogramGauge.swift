import GalleryCodecs
import GalleryColor

/// Finds how much the picture has of each color, finely enough for a palette of some size.
///
/// Block means are used where the detail inside blocks is small compared with the palette's error. They would
/// turn red text on white pink, so otherwise it uses true pixels, from patches or from a full pass.
final class HistogramGauge: Gauge {
    /// One estimate of the picture's histogram, and the palette made from it.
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

    /// Roughly how many levels of gray correspond to a distance of 1 in Oklab.
    private static let levelsOfOklab: Double = 290
    /// The pixels to sample for a palette: a base number, plus some for each of its colors.
    private static let basePixels: Int = 16_000
    private static let pixelsAColor: Int = 2000
    /// The patches to sample, likewise. One patch's pixels are much alike, so many patches are needed.
    private static let basePatches: Double = 600
    private static let patchesAColor: Double = 60
    /// One pixel in this many is taken from a patch. An odd step hits different columns in each row.
    private static let patchStep: Int = 5
    /// A histogram's weights are integers, so a patch's fractional weight is scaled by this.
    private static let weightParts: Double = 16
    /// How much worse the block means' palette may fit the patches than their own palette, which is
    /// overfitted. This is part of the promised 10% plus 0.003, and a larger part while the patches are few.
    private static let slackOfEnoughPatches: Double = 1.02
    private static let slackOfFewPatches: Double = 1.05
    private static let slackInOklab: Double = 0.001
    /// Detail up to this multiple of the contrast between blocks is a photo's texture. More is a pattern.
    private static let mostTextureToContrast: Double = 1.4
    /// The most detail that block means may hide, as a multiple of the palette's mean error. Texture mixes
    /// colors that nearby blocks show anyway, so more of it is allowed than of a pattern or of text.
    private static let slightTexture: Double = 2.3
    private static let slightPattern: Double = 0.6
    private static let slightChroma: Double = 0.85
    /// The summed alpha of a quarter of `basePixels`. A pass that samples less is repeated on every pixel.
    private static let leastVisibleWeight = 255 * Int64(basePixels / 4)

    var need: Need = .everyPixel
    let oftenAsksAgain: Bool = true
    private var cells: [ColorHistogram.Cell] = []
    /// The palette. It is valid once `need` is `.nothing`.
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
    /// One pixel in this many is sampled.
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
        patch.forEachRun(within: selection.areas) {
            sampled.add($0, step: Self.patchStep, weight: Int64(Self.weightParts * patch.weight) + 1)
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
            let patches = Candidate(sampled, clusterCount: clusterCount)
            let isEnough = isSecondRound || patchCount >= wantedPatches
            let slack = isEnough ? Self.slackOfEnoughPatches : Self.slackOfFewPatches
            let allowed = patches.fit(to: patches.cells) * slack + Self.slackInOklab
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

    /// Whether a palette that fits the block means by `fit`, in Oklab, is about as good for the true pixels.
    private static func isSlight(_ detail: BlockDetail, besideFit fit: Double) -> Bool {
        let fitInLevels = fit * levelsOfOklab
        let isTexture = detail.luma <= mostTextureToContrast * detail.contrast
        let slightLuma = isTexture ? slightTexture : slightPattern
        return detail.luma <= fitInLevels * slightLuma && detail.chroma <= fitInLevels * slightChroma
    }

    func startPass(at scale: DecodedScale) { histogram = ColorHistogram() }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) {
        selection.select(run.pixels, at: placement) {
            Self.add($0, to: &histogram, step: spacing, at: placement)
        }
    }

    func finishPass() {
        guard spacing == 1 || histogram.weight >= Self.leastVisibleWeight else {
            spacing = 1
            return
        }
        cells = histogram.cells
        need = .nothing
    }

    /// Adds every `step`th pixel, from a start hashed from the run's position, so no stripes line up.
    private static func add(
        _ run: PixelRun, to histogram: inout ColorHistogram, step: Int, at placement: RunPlacement,
        weight: Int64 = 1
    ) {
        let scattered = (UInt64(placement.y) &+ UInt64(placement.x) << 20) &* 0x9e37_79b9_7f4a_7c15
        let first = Int(((scattered ^ scattered >> 29) &* 0xbf58_476d_1ce4_e5b9) >> 33) % step
        if first < run.count { histogram.add(run[first..<run.count], step: step, weight: weight) }
    }
}
