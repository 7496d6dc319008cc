import GalleryColor

/// Bounds how far the mean of block means may lie from the true mean, without seeing inside any block.
///
/// The two differ where pixels pass 0 or 255 and clip, and where the edge of what is measured cuts through
/// blocks. Only the total of the detail is known, not where it lies, so the bound assumes the worst place.
struct BlockMeanRisk {
    private typealias Levels = SIMD3<Double>

    private static let sampleCount: Double = 1500
    /// Steps of the R2 sequence, which spreads points evenly and lines up with no grid.
    private static let sampleSteps = SIMD2(0.754_877_666_247, 0.569_840_290_998)
    /// The share of the squared step between MCUs that chroma upsampling adds to the variance. A pixel at an
    /// MCU's edge takes 1/4 of the other side's chroma: (1/4)², in 2 of every 16 pixels, in 2 directions.
    private static let smearedShare: Double = 2 * (1.0 / 16) * (2.0 / 16)

    private let coding: JPEGCoding
    private let blocks: ProgressiveBlocks
    private let detail: DetailSurvey
    private let areas: [PixelArea]
    private let pixelCount: Double

    /// The means of blocks spread evenly over the areas, in YCbCr.
    let means: [SIMD3<Double>]
    /// The mean squared difference in luma from those blocks to the MCUs to their right and below them.
    let meanSquaredStep: Double

    /// `areas` are the parts of the picture that are measured, which do not overlap.
    init(coding: JPEGCoding, blocks: ProgressiveBlocks, detail: DetailSurvey, areas: [PixelArea]) {
        let pixelCount = Double(areas.reduce(0) { $0 + $1.pixelCount })
        self.coding = coding
        self.blocks = blocks
        self.detail = detail
        self.areas = areas
        self.pixelCount = pixelCount
        let points: [(x: Int, y: Int)] = areas.flatMap { area in
            let count = Int((Self.sampleCount * Double(area.pixelCount) / pixelCount).rounded(.up))
            return (0..<count).map { index in
                let point = Self.sampleSteps * Double(index) + 0.5
                let x = Int((point.x - Double(Int(point.x))) * Double(area.x.count))
                let y = Int((point.y - Double(Int(point.y))) * Double(area.y.count))
                return (area.x.lowerBound + x, area.y.lowerBound + y)
            }
        }
        means = points.map(blocks.mean)
        let squaredSteps = zip(points, means).reduce(0.0) { sum, sample in
            let (point, mean) = sample
            let across = blocks.mean(x: point.x + coding.mcuWidth, y: point.y).x - mean.x
            let down = blocks.mean(x: point.x, y: point.y + coding.mcuHeight).x - mean.x
            return sum + across * across + down * down
        }
        meanSquaredStep = squaredSteps / Double(2 * points.count)
    }

    /// The largest error to expect in any channel, in levels. Only a drawing puts all its detail into the
    /// areas, or a thin line along a cut. Drawings are allowed twice the error, so those terms are halved.
    var levels: Double {
        let concentration = Double(coding.width * coding.height) / pixelCount
        let even = clipping(concentration: 1)
        let concentrated = concentration > 1 ? clipping(concentration: concentration) : even
        return max(even, concentrated / 2) + cutBlocks / 2
    }

    private func rgb(x: Int, y: Int) -> Levels { YCbCrCanvas.rgb(blocks.mean(x: x, y: y)) + 128 }

    /// Bounds the error from clipping. The original's pixels were all in range, so only the part of the
    /// detail that is compression error can overshoot.
    private func clipping(concentration: Double) -> Double {
        let colors = means.map { YCbCrCanvas.rgb($0) + 128 }
        let count = Double(means.count)
        let smear = coding.lumaBlocks > 1 ? Self.smearedShare * meanSquaredStep : 0
        let variance = YCbCrCanvas.rgbVariance(detail.variance) * concentration + smear
        let error = detail.errorVariance * concentration + smear

        var risk = 0.0
        for channel in 0..<3 where variance[channel] > 0 {
            let errorShare = min(error[channel] / variance[channel], 1).squareRoot()
            for (limit, inward) in [(0.0, 1.0), (255.0, -1.0)] {
                let distances = colors.map { ($0[channel] - limit) * inward }
                let overshoot = Self.largestOvershoot(distances: distances, variance: variance[channel])
                // A block's mean is paired with its whole MCU's chroma, and so may clip where no pixel does.
                let falseClipping =
                    coding.lumaBlocks > 1 ? distances.reduce(0) { $0 + max(-$1, 0) } / count : 0
                risk = max(risk, errorShare * overshoot, falseClipping)
            }
        }
        return risk
    }

    /// How far pixels can pass a limit on average, from their blocks' distances to it and the mean variance.
    ///
    /// By Scarf's inequality, a block at distance d with variance v overshoots by at most (√(v + d²) − d) /
    /// 2. The sum is largest when the variance goes to the nearest blocks, and makes √(v + d²) equal in them.
    static func largestOvershoot(distances: [Double], variance: Double) -> Double {
        var counts = [Double](repeating: 0, count: 256)
        for distance in distances { counts[Int(abs(distance).clamped(to: 0...255))] += 1 }
        var squares = variance * Double(distances.count)
        var filled = 0.0
        var sum = 0.0
        for (bin, count) in counts.enumerated() where count > 0 {
            let distance = Double(bin)
            if filled > 0, squares / filled <= distance * distance { break }
            filled += count
            sum += count * distance
            squares += count * distance * distance
        }
        let level = (squares / filled).squareRoot()
        return (level * filled - sum) / 2 / Double(distances.count)
    }

    /// Bounds the error from blocks that an area's edge cuts, whose means include pixels beyond it. At the
    /// picture's edge those are copies of the last line, which gives a thin border many times its weight.
    private var cutBlocks: Double {
        var total = Levels.zero
        for area in areas where area.pixelCount > 0 {
            for y in [area.y.lowerBound, area.y.upperBound] where !y.isMultiple(of: coding.mcuHeight) {
                total += error(cutAt: y, size: coding.mcuHeight, along: area.x) { rgb(x: $0, y: $1) }
            }
            for x in [area.x.lowerBound, area.x.upperBound] where !x.isMultiple(of: coding.mcuWidth) {
                total += error(cutAt: x, size: coding.mcuWidth, along: area.y) { rgb(x: $1, y: $0) }
            }
        }
        return total.max() / pixelCount
    }

    /// The error that a line of cut MCUs may add to the sums. A feature along the cut shows as a difference
    /// from the neighboring lines, unless it is a pattern that repeats in every block.
    private func error(
        cutAt cut: Int, size: Int, along span: Range<Int>, color: (_ along: Int, _ across: Int) -> Levels
    ) -> Levels {
        let places = stride(from: span.lowerBound, to: span.upperBound, by: max(span.count / 64, 1) | 1)
        func mean(ofLine line: Int) -> Levels {
            places.reduce(.zero) { $0 + color($1, line) } / Double(places.underestimatedCount)
        }
        let own = mean(ofLine: cut)
        let steps = [mean(ofLine: cut - size) - own, mean(ofLine: cut + size) - own]
        let step = steps.reduce(Levels.zero) { pointwiseMax($0, pointwiseMax($1, -$1)) }
        // A part of a block differs most from its share of the whole when it is half of it.
        let pattern = YCbCrCanvas.rgbVariance(detail.variance).squareRoot() * 4
        return (step * Double(size) + pattern) * Double(span.count)
    }
}
