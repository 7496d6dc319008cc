import GalleryCodecs
import GalleryColor

/// Finds the cell of the histogram that is the picture's accent.
///
/// The accent is the winner of a vote, so a small error in the shares can give quite another color. A sample is
/// therefore enough only if the vote comes out about the same for all the shares that the sample leaves likely.
/// Otherwise it takes a larger sample, and at last every pixel.
final class AccentGauge: Gauge {
    /// In levels: the promise, less a little over one cell, by which the true winner may lie beyond every witness.
    private static let largestDisagreement: Double = 23
    /// In levels: two cells. A winner that is farther from some witness gives way to a color from among them.
    private static let slightDisagreement: Double = 17
    /// A cell with less of the picture than this is too rare to stand in for the winner.
    private static let leastShareOfStandIn: Double = 1.0 / 2000
    /// In standard errors: how far a witness typically strays from the estimate. 1.5 lets wrong winners through.
    private static let stray: Double = 2
    /// A first look takes at least so many block means, whose error is then small beside that of the patches.
    private static let leastBlocks: Int = 30_000
    /// A pass draws at least so many pixels. The smallest hue that can win then has 2,000, give or take 2%.
    private static let leastPixels: Int = 130_000
    /// Up to so many pixels, it is as cheap to count them all as to check a sample.
    private static let mostPixelsCounted: Int = 1_000_000
    /// With fewer pixels, a survey has too few blocks for its lots to tell how far off it is.
    private static let leastPixelsSurveyed: Int = 200_000
    /// Where less than one pixel in so many is visible, a pass has drawn too few.
    private static let sparseness: Double = 32
    /// Another survey goes through every block mean again, so it takes many patches.
    private static let usualPatches: Double = 2048
    /// A patch's pixels are much alike, so one in so many is drawn.
    private static let patchStep: Int = 2
    /// Fewer are not worth another survey, and too few to overrule the block means.
    private static let leastPatches: Double = 600
    /// A sample so many times as large has half the error. One that can grow much less would seldom decide.
    private static let growth: Double = 4
    private static let leastGrowth: Double = 2.5
    /// Past one patch in so many pixels, it is cheaper to decode them all.
    private static let leastPixelsAPatch: Double = 1000
    /// The votes that a squared level of hidden chroma may add to a hue: twice what specks of pure color would.
    private static let votesOfHiddenChroma: Double = 2e-6
    /// About what a squared level of chroma is in red or blue: the mean of JFIF's 1.402² and 1.772².
    private static let channelVarianceOfChroma: Double = 2.5
    /// In levels: how far hidden detail may spread the winner's pixels if all of it lies among them. Fine hatching
    /// moves the accent by up to four fifths of that.
    private static let largestHiddenSpread: Double = 32
    /// A histogram's weights are whole numbers and a patch's is not, so a pixel weighs this much.
    private static let pixelWeight: Int64 = 16

    var need: Need = .everyPixel
    let oftenAsksAgain: Bool = true
    /// Cells whose accent is the picture's: all of them after a count, and only the winner after a sample.
    private(set) var cells: [ColorHistogram.Cell] = []

    private var selection: PixelSelection
    private var histogram = ColorHistogram()
    private var sample = ColorHistogram.Sample()
    private var patchCount: Int = 0
    /// A survey draws one block mean in so many.
    private var blockStep: Int = 1
    /// A pass draws one pixel in so many, or counts them all if this is nil.
    private var pixelStep: Int?

    init(header: ImageHeader, options: MeasureOptions, isExact: Bool) {
        selection = PixelSelection(header: header, options: options)
        // A block's mean says nothing of which of its pixels are to be ignored.
        guard !isExact, options.ignored.isEmpty else { return }
        let pixelCount = selection.pixelCount
        guard pixelCount >= Self.leastPixelsSurveyed else { return }
        blockStep = max(pixelCount / (Patch.blockSize * Patch.blockSize) / Self.leastBlocks, 1)
        pixelStep = pixelCount > Self.mostPixelsCounted ? pixelCount / Self.leastPixels : nil
        // This is what the mean asks for, so the two share one survey.
        need = .survey(Survey.Request(areas: selection.areas, tolerance: MeanGauge.tolerance))
    }

    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        let step = placement.size == Patch.blockSize ? blockStep : 1
        Self.forEachSpan(of: run, at: placement, within: area) { span, pixelsCovered in
            sample.draw(from: span, at: placement, step: step, weight: pixelsCovered * Self.pixelWeight)
        }
    }

    func add(_ patch: ConvertedPatch) {
        patchCount += 1
        let weight = Int64((patch.weight * Double(Self.pixelWeight)).rounded())
        patch.forEachRun(within: selection.areas) {
            sample.correct(by: $0, step: Self.patchStep, seed: patchCount, weight: weight)
        }
        let across = patch.area.x.count / Patch.blockSize
        for line in 0..<patch.area.y.count / Patch.blockSize {
            let means = patch.blockMeans[line * across..<(line + 1) * across]
            let top = patch.area.y.lowerBound + line * Patch.blockSize
            let placement = RunPlacement(x: patch.area.x.lowerBound, y: top, size: Patch.blockSize)
            for area in selection.areas {
                Self.forEachSpan(of: means, at: placement, within: area) { span, pixelsCovered in
                    sample.correct(by: span, step: 1, seed: patchCount, weight: -weight * pixelsCovered)
                }
            }
        }
    }

    func finishSurvey(_ report: SurveyReport) {
        switch report {
        case .truePixels:
            // This sample is so large already that a larger one would seldom decide.
            if !settle() { countEveryPixel() }
        case .vouchedBlocks(_, let detail):
            if !settle(where: { Self.withstands($0, detail) }) { askForMore() }
        case .sampledBlocks:
            if !settle() { askForMore() }
        }
    }

    private func askForMore() {
        let wanted = max(Double(patchCount) * Self.growth, Self.usualPatches)
        let count = min(wanted, Double(selection.pixelCount) / Self.leastPixelsAPatch)
        // What was asked for counts too, so that the asking ends even if few patches come.
        let last = max(Double(patchCount), request?.leastPatches ?? 0)
        guard count >= max(last * Self.leastGrowth, Self.leastPatches) else { return countEveryPixel() }
        var request = Survey.Request(areas: selection.areas, tolerance: nil)
        request.leastPatches = count
        need = .survey(request)
        sample = ColorHistogram.Sample()
        patchCount = 0
        blockStep = 1
    }

    private func countEveryPixel() {
        pixelStep = nil
        need = .everyPixel
    }

    func startPass(at scale: DecodedScale) {
        histogram = ColorHistogram()
        sample = ColorHistogram.Sample()
    }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) {
        guard let pixelStep else { return selection.select(run.pixels, at: placement) { histogram.add($0) } }
        selection.select(run.pixels, at: placement) {
            sample.draw(from: $0, at: placement, step: pixelStep, weight: 1)
        }
    }

    func finishPass() {
        guard pixelStep != nil else {
            cells = histogram.cells
            need = .nothing
            return
        }
        let visiblePixels = Double(sample.weight) / 255
        let isEnough = visiblePixels * Self.sparseness >= Double(selection.pixelCount)
        if !isEnough || !settle() { countEveryPixel() }
    }

    /// Takes an accent from the sample if its vote is clear and every witness has about the same. Says whether it did.
    private func settle(where isClear: (Accent.Outcome) -> Bool = { _ in true }) -> Bool {
        let contents = sample.contents
        let estimate = contents.cells
        guard !estimate.isEmpty else { return false }
        let poll = Accent.Poll(of: estimate)
        let outcome = poll.outcome
        guard isClear(outcome) else { return false }

        var lowest = outcome.cell.color.levels
        var highest = lowest
        for (seed, weights) in witnesses(of: contents).enumerated() {
            let levels = poll.shakenOutcome(weights: weights, seed: seed).cell.color.levels
            lowest = pointwiseMin(lowest, levels)
            highest = pointwiseMax(highest, levels)
            // No color can be near them all any more.
            if (highest - lowest).max() > 2 * Self.largestDisagreement { return false }
        }
        func disagreement(with cell: ColorHistogram.Cell) -> Double {
            pointwiseMax(highest - cell.color.levels, cell.color.levels - lowest).max()
        }

        var accent = outcome.cell
        if disagreement(with: accent) > Self.slightDisagreement {
            // Along a gradient, many shades nearly tie. One from the middle is near whichever truly wins.
            let leastWeight = Double(sample.weight) * Self.leastShareOfStandIn
            let standIns = [accent] + estimate.filter { $0.weight >= leastWeight }
            accent = standIns.min { disagreement(with: $0) < disagreement(with: $1) } ?? accent
        }
        guard disagreement(with: accent) <= Self.largestDisagreement else { return false }
        cells = [accent]
        need = .nothing
        return true
    }

    /// Other weights that the cells may well have: moved toward and away from what each lot says, and without the
    /// patches if those are few.
    private func witnesses(of contents: ColorHistogram.Sample.Contents) -> [[Double]] {
        let lotCount = Double(contents.lots.count)
        // What one lot says differs from the estimate by so many standard errors.
        let strayOfLot = (lotCount - 1).squareRoot()
        let weights = contents.cells.map(\.weight)
        var witnesses = Double(patchCount) < Self.leastPatches ? [contents.uncorrected] : []
        for lot in contents.lots {
            for factor in [Self.stray / strayOfLot, -Self.stray / strayOfLot] {
                witnesses.append(
                    weights.indices.map { weights[$0] + factor * (lot[$0] * lotCount - weights[$0]) })
            }
        }
        return witnesses
    }

    /// Whether the winner among block means would stand wherever the detail lay: in a rival's hue, or in its own.
    private static func withstands(_ outcome: Accent.Outcome, _ detail: BlockDetail) -> Bool {
        let chromaVariance = detail.chroma * detail.chroma
        guard chromaVariance * votesOfHiddenChroma <= outcome.lead else { return false }
        let variance = detail.luma * detail.luma + chromaVariance * channelVarianceOfChroma
        return (variance / outcome.share).squareRoot() <= largestHiddenSpread
    }

    /// Cuts a reduced run into spans, and gives each with how many of the area's pixels one of its own covers.
    private static func forEachSpan(
        of run: PixelRun, at placement: RunPlacement, within area: PixelArea,
        _ body: (PixelRun, Int64) -> Void
    ) {
        let size = placement.size
        let rows = (placement.y..<placement.y + size).clamped(to: area.y).count
        var index = 0
        while index < run.count {
            let left = placement.x + index * size
            let columns = (left..<left + size).clamped(to: area.x).count
            // A square that the area's edge cuts is a span by itself.
            let alike = columns == size ? (area.x.upperBound - left) / size : 1
            let end = min(index + alike, run.count)
            body(run[index..<end], Int64(rows * columns))
            index = end
        }
    }
}
