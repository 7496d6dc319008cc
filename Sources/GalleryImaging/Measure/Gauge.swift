import GalleryCodecs
import GalleryColor

/// Gathers what one kind of answer needs, from a survey or from a pass over every pixel. Each decides by
/// itself whether a survey is enough, so that an answer never depends on what else was asked for.
protocol Gauge: Consumer {
    var need: Need { get set }

    /// Whether it often needs a second survey.
    var oftenAsksAgain: Bool { get }

    /// Takes part of a survey's reduced picture, of which only what lies within `area` counts.
    func addReduced(_ run: PixelRun, at placement: RunPlacement, within area: PixelArea)
    func add(_ patch: ConvertedPatch)
    /// Ends a survey, and sets `need`.
    func finishSurvey(_ report: SurveyReport)
}

extension Gauge {
    var isGauge: Bool { true }
    var workingBytes: Int { 0 }
    var oftenAsksAgain: Bool { false }
    var request: Survey.Request? { if case .survey(let request) = need { request } else { nil } }
}
