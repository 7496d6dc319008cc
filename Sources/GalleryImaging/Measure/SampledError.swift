/// How far the mean of an area's block means is from its true mean, judged by a sample of patches.
///
/// Block means miss clipping inside a block and the curvature of a color profile. Weighting each sampled
/// error by the patches that it stands for gives an unbiased correction. Their spread shows its precision.
struct SampledError {
    private let pixelCount: Double
    private var total: SIMD3<Double> = .zero
    private var variance: SIMD3<Double> = .zero
    private var previous: SIMD3<Double>?

    init(pixelCount: Int) { self.pixelCount = Double(pixelCount) }

    /// What to add to the mean, in levels.
    var correction: SIMD3<Double> { total / pixelCount }
    var standardError: Double { variance.max().squareRoot() / pixelCount }

    /// Adds how far a patch's sums are from its block means' sums. Patches must come in the picture's order.
    mutating func add(_ error: SIMD3<Double>, weight: Double) {
        let share = error * weight
        total += share
        // A weight of 1 means that every patch is taken, so there is no sampling variance.
        guard weight != 1 else { return }
        // Successive differences leave out slow trends, which evenly spread samples cancel anyway.
        let change = share - (previous ?? share)
        variance += change * change / 2
        previous = share
    }
}
