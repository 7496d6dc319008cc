import GalleryCodecs
import GalleryColor

/// Gathers what one kind of answer needs from a pass over every pixel.
protocol PixelGauge: AnyObject {
    /// What it wants next.
    var need: GaugeNeed { get set }

    /// Forgets all pixels so far.
    func startPass()
    func add(_ run: PixelRun, at placement: RunPlacement)
    /// Ends the pass, and sets `need`.
    func finishPass()
}

/// A gauge for which a survey may be enough. Each decides that by itself, so that an answer never depends on what
/// else was asked for.
protocol Gauge: PixelGauge {
    /// Takes part of a survey's reduced picture, of which only what lies within `area` counts.
    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea)
    func add(_ patch: ConvertedPatch)
    /// Ends a survey, and sets `need`.
    func finishSurvey(_ report: SurveyReport)
}

enum GaugeNeed: Equatable {
    case survey(Survey.Request)
    case everyPixel
    case nothing
}
