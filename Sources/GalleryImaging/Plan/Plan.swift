import GalleryCodecs
import GalleryColor

/// Which decodes may run for one picture, from the cheapest to the surest, and which consumers each one feeds.
///
/// A step runs only if one of its consumers still needs something, so most pictures take a single one. A consumer's
/// steps follow from the picture and its own request, so its result never depends on what else was asked for.
struct Plan {
    struct Step {
        let reader: Route.Reader
        let decoder: any ImageDecoder
        let consumers: [any Consumer]
        /// The size at which it delivers rows.
        var scale = DecodedScale()

        /// The consumers that still need something.
        var waiting: [any Consumer] { consumers.filter { $0.need != .nothing } }
    }

    /// The factors by which a decoder may be able to shrink, from the cheapest.
    private static let shrinks: [Int] = [8, 4, 2]

    let gauges: Gauges?
    let maker: ThumbnailMaker?
    let steps: [Step]
    let measuresEmbeddedPreview: Bool

    init(for image: OpenImage, measuring: Measuring?, thumbnails specs: [ThumbnailSpec]) throws(ImageError) {
        let preview = measuring?.allowsEmbeddedPreview == true ? image.decoder.embeddedPreview() : nil
        let measured = preview ?? image.decoder
        measuresEmbeddedPreview = preview != nil
        gauges = measuring.map {
            Gauges(header: measured.header, options: $0.options, isExact: $0.isExact || preview != nil)
        }

        // A drawing is drawn again for its thumbnails, so that its colors do not depend on their sizes.
        let largest = ThumbnailSpec.distinctSizes(of: specs, for: image.header).first
        let drawing: (any ImageDecoder)? =
            if let largest { try image.decoder.drawn(at: largest) } else { nil }
        let shown = drawing ?? image.decoder
        maker = specs.isEmpty ? nil : try ThumbnailMaker(specs, of: image, decodedAs: shown.header)

        let all = gauges?.all ?? []
        if preview == nil, drawing == nil {
            steps = Self.steps(of: image.decoder, gauges: all, maker: maker)
        } else {
            steps = Self.steps(of: measured, gauges: all) + Self.steps(of: shown, maker: maker)
        }
    }

    private static func steps(
        of decoder: any ImageDecoder, gauges: [any Gauge] = [], maker: ThumbnailMaker? = nil
    ) -> [Step] {
        let mostShrink = maker?.mostShrink ?? 0
        let makers: [any Consumer] = maker.map { [$0] } ?? []
        let surveyed: [any Consumer] = gauges.filter { $0.request != nil }
        var steps: [Step] = []

        if let factor = decoder.header.surveyShrinks.last(where: { $0 <= mostShrink }) {
            let scale = DecodedScale(factor: factor)
            steps.append(Step(reader: .survey, decoder: decoder, consumers: surveyed + makers, scale: scale))
        } else {
            steps.append(Step(reader: .survey, decoder: decoder, consumers: surveyed))
        }
        // A decoder's own shrinking is too crude to measure, so only thumbnails use it.
        for factor in shrinks where factor <= mostShrink {
            guard let small = decoder.shrunk(by: factor) else { continue }
            let scale = DecodedScale(factor: factor, isAveraged: true)
            steps.append(Step(reader: .shrunk(by: factor), decoder: small, consumers: makers, scale: scale))
            break
        }
        let everyone: [any Consumer] = gauges + makers
        if decoder.fastReader != nil {
            steps.append(Step(reader: .fast, decoder: decoder, consumers: everyone))
        }
        steps.append(Step(reader: .reference, decoder: decoder, consumers: everyone))
        return steps
    }
}
