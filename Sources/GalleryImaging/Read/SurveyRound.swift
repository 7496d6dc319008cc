import GalleryCodecs
import GalleryColor

/// One pass of a surveyor. Gauges that want the same survey share it, and its conversion to sRGB.
struct SurveyRound {
    private let pipeline: PixelPipeline
    private var groups: [(request: Survey.Request, gauges: [any Gauge])] = []

    init(gauges: [any Gauge], pipeline: PixelPipeline) {
        self.pipeline = pipeline
        for gauge in gauges {
            guard var request = gauge.request else { continue }
            // A profile's effect on a block's mean depends on the block's pixels, so patches must be sampled.
            if pipeline.convertsColor { request.tolerance = nil }
            if let index = groups.firstIndex(where: { $0.request.serves(request) }) {
                groups[index].gauges.append(gauge)
            } else {
                groups.append((request, [gauge]))
            }
        }
    }

    func run(on surveyor: any Surveyor) throws {
        let reports = try surveyor.read(groups.map(survey))
        for (group, report) in zip(groups, reports) {
            for gauge in group.gauges { gauge.finishSurvey(report) }
        }
    }

    private func survey(_ request: Survey.Request, for gauges: [any Gauge]) -> Survey {
        let blockMeans = Scratch<UInt8>()
        var survey = Survey(
            request,
            addReduced: { samples, placement, area in
                let run = pipeline.convert(samples)
                for gauge in gauges { gauge.addReduced(run, at: placement, within: area) }
            },
            addPatch: { patch in
                // The pipeline's buffer holds one converted run at a time, so the shorter run is copied out.
                let means = pipeline.convert(patch.blockMeans)
                let size = means.count * means.channels
                blockMeans.reserve(size).update(from: means.start, count: size)
                let converted = ConvertedPatch(
                    area: patch.area, weight: patch.weight, pixels: pipeline.convert(patch.pixels),
                    blockMeans: PixelRun(
                        start: blockMeans.start, count: means.count, channels: means.channels))
                for gauge in gauges { gauge.add(converted) }
            })
        survey.isOftenRepeated = gauges.contains(where: \.oftenAsksAgain)
        return survey
    }
}
