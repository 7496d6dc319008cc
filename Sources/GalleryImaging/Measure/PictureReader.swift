import GalleryCodecs
import GalleryColor
import GallerySystem

/// Runs the cheapest decodes that give every gauge what it needs. For most pictures that is one.
final class PictureReader {
    private(set) var extent: Extent = .whole
    private(set) var warnings: [ImageWarning] = []
    /// Why a library that would change the colors cannot be used.
    private(set) var libraryProblem: ImageError?

    private let decoder: any ImageDecoder
    private let cancellation: Cancellation?

    init(decoder: any ImageDecoder, cancellation: Cancellation?) {
        self.decoder = decoder
        self.cancellation = cancellation
    }

    /// `picture` is fed by the same pass as the gauges that need every pixel.
    func read(_ gauges: [any Gauge], picture: PictureGauge? = nil)
        throws(ImageError)
    {
        try survey(gauges)
        var picture = picture
        while true {
            let pending = gauges.filter { $0.need != .nothing }
            guard !pending.isEmpty || picture != nil else { break }
            try readEveryPixel(pending, picture: picture.take())
        }
        if let libraryProblem, libraryProblem.code == .outOfResources { throw libraryProblem }
    }

    /// Serves the gauges for as long as any wants a survey. If that fails, they get every pixel instead.
    func survey(_ gauges: [any Gauge]) throws(ImageError) {
        guard gauges.contains(where: { $0.request != nil }) else { return }
        let pipeline = PixelPipeline(header: decoder.header, cancellation: cancellation)
        defer { pipeline.releaseMemory() }
        do {
            let surveyor = try decoder.makeSurveyor(for: pipeline)
            while gauges.contains(where: { $0.request != nil }) {
                try SurveyRound(gauges: gauges, pipeline: pipeline).run(on: surveyor)
            }
            takeFindings(of: pipeline)
        } catch {
            // Whatever stopped the survey is the reference decoder's to judge, unless nobody wants the answer.
            try cancellation?.check()
            for gauge in gauges where gauge.request != nil { gauge.need = .everyPixel }
        }
    }

    private func readEveryPixel(_ measuring: [any PixelGauge], picture: PictureGauge?) throws(ImageError) {
        // A picture alone can do with a decoder's own shrinking, which is too crude to measure.
        let shrink = picture?.chooseShrink(isAllowed: measuring.isEmpty) ?? 1
        let gauges = measuring + (picture.map { [$0] } ?? [])
        func start() -> PixelPipeline {
            for gauge in gauges { gauge.startPass() }
            return PixelPipeline(
                header: decoder.header, cancellation: cancellation, consumerBytes: picture?.workingBytes ?? 0
            ) { run, placement in
                for gauge in gauges { gauge.add(run, at: placement) }
            }
        }
        var pipeline = start()
        defer { pipeline.releaseMemory() }
        do {
            try decoder.decodeQuickly(into: pipeline)
        } catch {
            pipeline.releaseMemory()
            try cancellation?.check()
            pipeline = start()
            extent = try decoder.decode(into: pipeline, shrink: shrink)
        }
        for gauge in gauges { gauge.finishPass() }
        takeFindings(of: pipeline)
    }

    private func takeFindings(of pipeline: PixelPipeline) {
        warnings += pipeline.warnings.filter { !warnings.contains($0) }
        libraryProblem = libraryProblem ?? pipeline.libraryProblem
    }
}

extension Gauge {
    var request: Survey.Request? { if case .survey(let request) = need { request } else { nil } }
}
