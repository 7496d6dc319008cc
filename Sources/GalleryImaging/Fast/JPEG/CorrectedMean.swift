/// A picture's block means, corrected by the errors of a sample of fully decoded MCUs.
///
/// Block means miss clipping inside a block and the curvature of a color profile. Dividing each sampled error
/// by its chance of being sampled gives an unbiased correction, and their spread says how far to trust it.
struct CorrectedMean {
    /// A sixth of the promised level.
    private static let largestStandardError: Double = 0.16

    private let pixels: Double
    private var total: SIMD3<Double> = .zero
    private var variance: SIMD3<Double> = .zero
    private var previous: SIMD3<Double>?

    init(coding: JPEGCoding) { pixels = Double(coding.width * coding.height) }

    /// In sRGB levels.
    var mean: SIMD3<Double> { total / pixels }
    private var standardError: Double { variance.max().squareRoot() / pixels }

    mutating func add(flatSums: SIMD3<Double>) { total += flatSums }

    /// Adds how far a sampled MCU's sums are from its flat sums. The samples must come in the picture's order.
    mutating func add(error: SIMD3<Double>, chance: Double) {
        let correction = error / chance
        // Differences between neighbors leave out the slow changes that spreading the draws evens out.
        let change = correction - (previous ?? correction)
        total = total + correction
        variance = variance + change * change / 2
        previous = correction
    }

    /// The mean that `estimate` gives with that many samples or, if it is not precise enough, with more.
    static func settle(
        coding: JPEGCoding, samples: Double, estimate: (_ samples: Double) throws(Doubt) -> CorrectedMean
    ) throws(Doubt) -> SIMD3<Double> {
        let first = try estimate(samples)
        if first.standardError <= largestStandardError { return first.mean }
        // The error falls with the root of the sample's size. Past a point, libjpeg is the cheaper way.
        let ratio = first.standardError / largestStandardError
        let more = samples * max(2 * ratio * ratio, 4)
        try Doubt.unless(more < Double(coding.rows * coding.columns) / 4)
        let second = try estimate(more)
        try Doubt.unless(second.standardError <= largestStandardError)
        return second.mean
    }
}
