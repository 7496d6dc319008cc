import GalleryCodecs
import GalleryColor
import GallerySystem

/// Runs the cheapest decodes that give every gauge what it needs. For most pictures that is one.
final class PictureReader {
    private(set) var extent: Extent = .whole
    private(set) var warnings: [ImageWarning] = []
    private(set) var route = Route()
    /// It joins the first pass of the kind that it would have chosen alone, and is nil after that.
    var thumbnails: ThumbnailGauge?

    private let decoder: any ImageDecoder
    private let cancellation: Cancellation?

    init(decoder: any ImageDecoder, cancellation: Cancellation?) {
        self.decoder = decoder
        self.cancellation = cancellation
    }

    func read(_ gauges: [any Gauge]) throws(ImageError) {
        try survey(gauges)
        // A decoder's own shrinking is too crude to measure, so only thumbnails use it.
        for factor in [8, 4, 2] {
            guard let thumbnails, factor <= thumbnails.mostShrink, let small = decoder.shrunk(by: factor)
            else {
                continue
            }
            route.add(.shrunk(by: factor))
            thumbnails.startPass(at: DecodedScale(factor: factor, isAveraged: true))
            try pass(over: small, for: []) { sink throws(ImageError) in _ = try small.decode(into: sink) }
        }
        while true {
            let pending = gauges.filter { $0.need != .nothing }
            guard !pending.isEmpty || thumbnails != nil else { break }
            try readEveryPixel(pending)
        }
    }

    /// Serves the gauges for as long as any wants a survey. If that fails, they get every pixel instead.
    func survey(_ gauges: [any Gauge]) throws(ImageError) {
        let asking = gauges.filter { $0.request != nil }
        let pipeline = PixelPipeline(header: decoder.header, cancellation: cancellation)
        if let thumbnails,
            let factor = decoder.header.surveyShrinks.last(where: { $0 <= thumbnails.mostShrink })
        {
            thumbnails.startPass(at: DecodedScale(factor: factor))
            pipeline.thumbnails = thumbnails
        }
        guard !asking.isEmpty || pipeline.thumbnails != nil else { return }
        defer {
            pipeline.releaseMemory()
            for gauge in gauges where gauge.request != nil { gauge.need = .everyPixel }
        }
        do {
            guard let surveyor = try decoder.makeSurveyor(for: pipeline) else { return }
            repeat {
                try SurveyRound(gauges: gauges, pipeline: pipeline).run(on: surveyor)
                try finishThumbnails(of: pipeline)
            } while gauges.contains { $0.request != nil }
            takeFindings(of: pipeline)
            let isEnough = asking.allSatisfy { $0.need == .nothing }
            route.add(.survey, doubt: isEnough ? nil : "its estimate was not sure enough")
        } catch {
            try giveUp(.survey, after: error)
        }
        try pipeline.checkConversion()
    }

    private func readEveryPixel(_ gauges: [any Gauge]) throws(ImageError) {
        if let reader = decoder.fastReader {
            thumbnails?.startPass(at: DecodedScale())
            do {
                try pass(over: decoder, for: gauges) { sink throws(ImageError) in
                    do { try reader.deliverRows(to: sink) } catch { throw ImageError(.corrupt, "\(error)") }
                }
                return route.add(.fast)
            } catch {
                try giveUp(.fast, after: error)
            }
        }
        route.add(.reference)
        thumbnails?.startPass(at: DecodedScale())
        try pass(over: decoder, for: gauges) { sink throws(ImageError) in
            extent = try decoder.decode(into: sink)
        }
    }

    /// Runs `deliver` once for the gauges, and for the thumbnails if they are still to be made.
    private func pass(
        over decoder: any ImageDecoder, for gauges: [any Gauge],
        by deliver: (PixelPipeline) throws(ImageError) -> Void
    )
        throws(ImageError)
    {
        func consume(_ run: PixelRun, at placement: RunPlacement) {
            for gauge in gauges { gauge.add(run, at: placement) }
        }
        let pipeline = PixelPipeline(
            header: decoder.header, cancellation: cancellation, consume: gauges.isEmpty ? nil : consume)
        pipeline.thumbnails = thumbnails
        defer { pipeline.releaseMemory() }
        for gauge in gauges { gauge.startPass() }

        try deliver(pipeline)
        try finishThumbnails(of: pipeline)
        for gauge in gauges { gauge.finishPass() }
        // What a pass for thumbnails alone meets must not change the record.
        if !gauges.isEmpty { takeFindings(of: pipeline) }
    }

    private func finishThumbnails(of pipeline: PixelPipeline) throws(ImageError) {
        guard let gauge = pipeline.thumbnails.take() else { return }
        try gauge.finishPass()
        thumbnails = nil
    }

    /// Whatever stopped a fast reader is the reference decoder's to judge, unless nobody wants the answer.
    private func giveUp(_ reader: Route.Reader, after error: any Error) throws(ImageError) {
        try cancellation?.check()
        route.add(reader, doubt: "\(error)")
    }

    private func takeFindings(of pipeline: PixelPipeline) {
        for warning in pipeline.warnings where !warnings.contains(warning) { warnings.append(warning) }
    }
}
