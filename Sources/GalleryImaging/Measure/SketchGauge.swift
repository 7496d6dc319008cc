import GalleryCodecs
import GalleryColor

/// Makes the sketch. Block means are accurate enough once each zone of a 3×3 grid is corrected by patches.
final class SketchGauge: Gauge {
    private static let zonesASide: Int = 3
    /// In levels. A larger error is local to part of a zone, so shifting the whole zone would not fix it.
    private static let largestCorrection: Double = 4
    private static let largestStandardError: Double = 0.8

    var need: Need = .everyPixel
    private(set) var sketch: Sketch?

    private let header: ImageHeader
    private let backdrop: SRGBColor?
    private var sketcher: Sketcher
    private var zones: [SampledError]

    init(header: ImageHeader, options: MeasureOptions, isExact: Bool) {
        let zoneCount = Self.zonesASide * Self.zonesASide
        self.header = header
        backdrop = options.backdrop
        sketcher = Sketcher(header: header)
        zones = Array(
            repeating: SampledError(pixelCount: header.area.pixelCount / zoneCount), count: zoneCount)
        if !isExact { need = .survey(Survey.Request(areas: [header.area], tolerance: MeanGauge.tolerance)) }
    }

    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea) {
        sketcher.add(run, at: placement, within: area)
    }

    func add(_ patch: ConvertedPatch) {
        let x = Double(patch.area.x.lowerBound) / Double(header.width)
        let y = Double(patch.area.y.lowerBound) / Double(header.height)
        zones[Self.zone(x: x, y: y)].add(patch.error(within: [header.area]), weight: patch.weight)
    }

    func finishSurvey(_ report: SurveyReport) {
        var corrections = zones.map(\.correction)
        if case .vouchedBlocks(let bias, _) = report { corrections = zones.map { _ in bias } }
        let isSmall = corrections.allSatisfy { max($0.max(), -$0.min()) <= Self.largestCorrection }
        guard isSmall, zones.allSatisfy({ $0.standardError <= Self.largestStandardError }) else {
            need = .everyPixel
            return
        }
        sketch = sketcher.finish(backdrop: backdrop) { corrections[Self.zone(x: $0, y: $1)] }
        need = .nothing
    }

    func startPass(at scale: DecodedScale) { sketcher = Sketcher(header: header) }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) { sketcher.add(run.pixels, at: placement) }

    func finishPass() {
        sketch = sketcher.finish(backdrop: backdrop)
        need = .nothing
    }

    /// The index of the zone at a position, given as fractions of the picture that are below 1.
    private static func zone(x: Double, y: Double) -> Int {
        Int(y * Double(zonesASide)) * zonesASide + Int(x * Double(zonesASide))
    }
}

extension Sketcher {
    fileprivate init(header: ImageHeader) {
        self.init(width: header.width, height: header.height, orientation: header.orientation)
    }
}
