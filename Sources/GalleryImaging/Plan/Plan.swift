import GalleryCodecs
import GalleryColor

/// The decodes that may run for a picture, from cheapest to most reliable, and the consumers that each feeds.
///
/// A step runs only if one of its consumers still needs something, so most pictures take one. A consumer's
/// steps depend only on the picture and its own request, so other requests never change its result.
struct Plan {
    struct Step {
        let reader: Route.Reader
        let decoder: any ImageDecoder
        /// The consumers that take the step's rows of pixels or planes.
        let consumers: [any Consumer]
        /// The size at which it delivers pixels.
        var scale = DecodedScale()
        /// The gauges that take a survey's reduced picture and patches instead of rows.
        var surveyed: [any Gauge] = []

        var isNeeded: Bool { !surveyed.isEmpty || consumers.contains { $0.need != .nothing } }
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

        var drawing: (any ImageDecoder)?
        if specs.isEmpty {
            maker = nil
        } else {
            let tree = ThumbnailTree(specs, header: image.header)
            // A drawing is drawn again for its thumbnails, so that its colors do not depend on their sizes.
            drawing = try image.decoder.drawn(at: tree.canvas)
            maker = try ThumbnailMaker(
                specs, tree: tree, header: drawing?.header ?? image.header, file: image.file)
        }

        let all = gauges?.all ?? []
        if preview == nil, drawing == nil {
            steps = Self.steps(of: image.decoder, gauges: all, maker: maker)
        } else {
            steps =
                Self.steps(of: measured, gauges: all) + Self.steps(of: drawing ?? image.decoder, maker: maker)
        }
    }

    private static func steps(
        of decoder: any ImageDecoder, gauges: [any Gauge] = [], maker: ThumbnailMaker? = nil
    ) -> [Step] {
        let mostShrink = maker?.mostShrink ?? 0
        let makers: [any Consumer] = maker.map { [$0] } ?? []
        let surveyed = gauges.filter { $0.request != nil }

        let planeTakers = decoder.header.planeFormat == nil ? [] : makers
        var steps = [Step(reader: .survey, decoder: decoder, consumers: planeTakers, surveyed: surveyed)]
        // A decoder's own shrinking is too crude to measure, so only thumbnails use it.
        for factor in shrinks where factor <= mostShrink {
            guard let small = decoder.shrunk(by: factor) else { continue }
            let scale = DecodedScale(factor: factor, isAveraged: true)
            steps.append(Step(reader: .shrunk(by: factor), decoder: small, consumers: makers, scale: scale))
            break
        }
        let everyone = gauges.map { $0 as any Consumer } + makers
        if decoder.fastReader != nil {
            steps.append(Step(reader: .fast, decoder: decoder, consumers: everyone))
        }
        steps.append(Step(reader: .reference, decoder: decoder, consumers: everyone))
        return steps
    }
}
