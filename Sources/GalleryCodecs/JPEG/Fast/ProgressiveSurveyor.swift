import GalleryColor

/// Surveys a progressive JPEG. Its block means come from the DC scans alone. A sample costs a walk through
/// all the other scans, so it is skipped where the picture leaves little room for error.
final class ProgressiveSurveyor: Surveyor {
    /// With fewer MCUs, those that the picture's edge cuts weigh so much that no error bound is tried.
    private static let leastMCUsBoundedWhenCut: Int = 512

    /// MCUs sampled per unit of effort. Rare detailed ones cannot be told beforehand, so it takes many.
    private var samplesAnEffort: Double { coding.samples(oneIn: 6, within: 128...1024) }

    private let source: ByteSource
    private let coding: JPEGCoding
    private let host: any DecodingHost
    private let blocks: ProgressiveBlocks
    private lazy var detail = DetailSurvey(source: source, coding: coding)

    init(source: ByteSource, coding: JPEGCoding, host: any DecodingHost) throws(Doubt) {
        self.source = source
        self.coding = coding
        self.host = host
        blocks = try ProgressiveBlocks(source: source, coding: coding)
    }

    func read(_ surveys: [Survey]) throws -> [SurveyReport] {
        let means = BlockMeans(coding: coding)
        for row in 0..<coding.rows {
            try host.checkCancellation()
            means.deliver(blocks.values(inRow: row), row: row, to: surveys)
        }
        let vouched = surveys.map { vouch(for: $0.request) }
        try sample(for: zip(surveys, vouched).filter { $0.1 == nil && $0.0.request.effort > 0 }.map(\.0))
        if let sink = host.picture { try deliverPlanes(to: sink) }
        return vouched.map { $0 ?? .sampledBlocks(mostEffort: coding.mostSamples / samplesAnEffort) }
    }

    private func deliverPlanes(to sink: any PixelSink) throws {
        let all = ReducedPlanes.all(coding: coding, for: sink)
        do {
            var lines = try ProgressiveLines(for: all, source: source, coding: coding, blocks: blocks)
            for row in 0..<coding.rows {
                try lines.read(row: row)
                for planes in all { try planes.deliver(row: row, of: lines, to: sink) }
            }
        } catch is Doubt {
            // The colors may not have needed those scans, and must not depend on whether thumbnails did.
            host.abandonPicture()
        }
    }

    private func vouch(for request: Survey.Request) -> SurveyReport? {
        guard let tolerance = request.tolerance else { return nil }
        let isCut =
            !coding.width.isMultiple(of: coding.mcuWidth) || !coding.height.isMultiple(of: coding.mcuHeight)
        if isCut, coding.rows * coding.columns < Self.leastMCUsBoundedWhenCut { return nil }
        let risk = BlockMeanRisk(coding: coding, blocks: blocks, detail: detail, areas: request.areas)
        guard risk.levels <= tolerance else { return nil }
        // `BlockMeans` rounds to whole levels, as a flat block does. Detail dithers that rounding away.
        let lost = risk.means.reduce(SIMD3<Double>.zero) { $0 + $1 - ($1 + 0.5).rounded(.down) }
        let detailedShare = SIMD3((0..<3).map { 1 - Math.exponential(-detail.coefficients[$0]) })
        let bias = YCbCrCanvas.rgb(lost / Double(risk.means.count) * detailedShare)
        let hidden = BlockDetail(
            luma: detail.variance.x.squareRoot(),
            chroma: (detail.variance.y + detail.variance.z).squareRoot(),
            contrast: risk.meanSquaredStep.squareRoot())
        return .vouchedBlocks(bias: bias, detail: hidden)
    }

    private func sample(for surveys: [Survey]) throws(Doubt) {
        guard !surveys.isEmpty else { return }
        let draws: [[MCUSample.Draw]] = surveys.map { survey in
            var sample = MCUSample(of: survey.request, count: samplesAnEffort, coding: coding)
            var draws: [MCUSample.Draw] = []
            for row in 0..<coding.rows {
                sample.draw(inRow: row, worthBefore: Double.init) {
                    draws.append(.init(row: row, column: $0, weight: $1))
                }
            }
            return draws
        }
        let places = draws.joined().map { (row: $0.row, column: $0.column) }
        let store = try ProgressiveSample(of: places, source: source, coding: coding, blocks: blocks)
        let decoder = MCUDecoder(coding: coding)
        for (survey, draws) in zip(surveys, draws) {
            for draw in draws {
                survey.addPatch(decoder.patch(draw, of: store, values: blocks.values(inRow: draw.row)))
            }
        }
    }
}
