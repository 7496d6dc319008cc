import GalleryCodecs
import GalleryColor
import GallerySystem

/// Runs the steps of a plan until every consumer has what it needs.
struct PlanRunner {
    /// The truncation and the warnings found by the decodes that fed a gauge.
    struct Findings {
        var extent: Extent = .whole
        var warnings: [ImageWarning] = []
    }

    private let file: ImageFile
    private var findings = Findings()
    private var cancellation: Cancellation? { file.source.cancellation }

    private init(file: ImageFile) { self.file = file }

    /// Each step that runs is noted in the file's route.
    static func run(_ steps: [Plan.Step], on file: ImageFile) throws(ImageError) -> Findings {
        var runner = PlanRunner(file: file)
        for step in steps where step.isNeeded {
            // A gauge may need another pass, as when too few of its sampled pixels were visible.
            switch step.reader {
            case .survey: try runner.survey(step)
            case .fast: while try runner.passQuickly(step), step.isNeeded {}
            default: repeat { try runner.pass(step) } while step.isNeeded
            }
        }
        return runner.findings
    }

    /// Repeats a survey while any gauge wants one. If it fails, those gauges are left needing every pixel.
    private mutating func survey(_ step: Plan.Step) throws(ImageError) {
        let gauges = step.surveyed
        let pipeline = makePipeline(for: step)
        defer {
            pipeline.releaseMemory()
            for gauge in gauges where gauge.request != nil { gauge.need = .everyPixel }
        }
        do {
            guard let surveyor = try step.decoder.makeSurveyor(for: pipeline) else { return }
            repeat {
                try SurveyRound(gauges: gauges, pipeline: pipeline).run(on: surveyor)
                try pipeline.finishPass()
            } while gauges.contains { $0.request != nil }
            if !gauges.isEmpty { takeWarnings(of: pipeline) }
            let isEnough = gauges.allSatisfy { $0.need == .nothing }
            file.route.add(.survey, doubt: isEnough ? nil : "its estimate was not sure enough")
        } catch {
            try giveUp(.survey, after: error)
        }
        try pipeline.checkConversion()
    }

    /// Returns false if the fast reader gave up.
    private mutating func passQuickly(_ step: Plan.Step) throws(ImageError) -> Bool {
        let pipeline = makePipeline(for: step)
        defer { pipeline.releaseMemory() }
        do {
            try step.decoder.fastReader?.deliverRows(to: pipeline)
            try finish(pipeline)
        } catch {
            try giveUp(.fast, after: error)
            return false
        }
        file.route.add(.fast)
        return true
    }

    /// Runs a pass with the format's reference library, whose errors are final.
    private mutating func pass(_ step: Plan.Step) throws(ImageError) {
        file.route.add(step.reader)
        let pipeline = makePipeline(for: step)
        defer { pipeline.releaseMemory() }
        let found = try step.decoder.decode(into: pipeline)
        if pipeline.feedsGauge { findings.extent = found }
        try finish(pipeline)
    }

    private func makePipeline(for step: Plan.Step) -> PixelPipeline {
        PixelPipeline(
            header: step.decoder.header, consumers: step.consumers.filter { $0.need != .nothing },
            scale: step.scale, cancellation: cancellation)
    }

    private mutating func finish(_ pipeline: PixelPipeline) throws(ImageError) {
        // Warnings from a pass that only makes thumbnails must not change the record.
        let feedsGauge = pipeline.feedsGauge
        try pipeline.finishPass()
        if feedsGauge { takeWarnings(of: pipeline) }
    }

    /// Records why a reader gave up, and leaves the verdict to the reference decoder. Throws if canceled.
    private func giveUp(_ reader: Route.Reader, after error: any Error) throws(ImageError) {
        try cancellation?.check()
        file.route.add(reader, doubt: "\(error)")
    }

    private mutating func takeWarnings(of pipeline: PixelPipeline) {
        for warning in pipeline.warnings where !findings.warnings.contains(warning) {
            findings.warnings.append(warning)
        }
    }
}
