import GalleryColor

/// Bounds how far the mean of block means may lie from the true mean, without seeing inside any block.
///
/// Two things move it. Compression noise pushes pixels past 0 or 255, where they clip. And a color profile
/// bends, so it takes a block's mean somewhere else than it takes the block's pixels. Both grow with the
/// detail in a block, of which only the total is known. It is taken once as texture, which lies where
/// neighbors contrast, and once as a fine pattern, which lies where they do not.
struct BlockMeanRisk {
    private typealias Vector = SIMD3<Double>

    /// A sampled block, in YCbCr levels centered on zero.
    struct Block {
        let mean: SIMD3<Double>
        /// The sum of the squared differences from its four neighbors.
        let contrast: SIMD3<Double>

        var rgb: SIMD3<Double> { SRGBColor(levels: YCbCrCanvas.rgb(mean) + 128).levels }
    }

    /// The share of all detail that is taken to lie in blocks whose neighbors show no sign of it.
    private static let hiddenShare: Double = 0.3
    /// Normal noise on a pixel at the limit overshoots by 1/√2π of its deviation, on average.
    private static let textureOvershoot: Double = 0.4
    /// A pattern's error repeats in step with it, so most of its pixels can overshoot together.
    private static let patternOvershoot: Double = 0.7
    /// The bend is an estimate rather than a bound, so it counts double.
    private static let bendMargin: Double = 2

    let coding: JPEGCoding
    let detail: DetailSurvey
    let pipeline: RowPipeline

    /// The largest error that any channel is likely to have.
    func levels(for sample: [Block]) -> Double {
        // Rounding to a step leaves an error whose variance is a twelfth of its square.
        let rounding = Vector(
            (0..<3).map { component in
                coding.quantization.dropFirst(component).first.map {
                    DetailSurvey.meanSquare($0.map(Double.init)) / 12
                } ?? 0
            })
        let meanContrast =
            sample.reduce(Vector.zero) { $0 + $1.contrast.squareRoot() } / Double(sample.count) + 1e-9
        let texture = sample.map {
            detail.variance
                * (Self.hiddenShare + (1 - Self.hiddenShare) * $0.contrast.squareRoot() / meanContrast)
        }
        // A fine pattern leaves its blocks' means level, so all of the detail might lie in level blocks.
        let dcStep = Double(coding.quantization[0][0]) / 8
        let isLevel = sample.map { $0.contrast.x <= dcStep * dcStep }
        let concentration = Double(sample.count) / Double(max(isLevel.count { $0 }, 1))
        let pattern = isLevel.map {
            detail.patternVariance + (detail.variance - detail.patternVariance) * ($0 ? concentration : 0)
        }

        let textureClipping = clipping(sample, variances: texture) {
            noise(in: $0, variance: $1, limit: rounding / 2)
        }
        let patternClipping = clipping(sample, variances: pattern) {
            Self.rgbVariance(pointwiseMin($1, rounding))
        }
        return max(Self.textureOvershoot * textureClipping, Self.patternOvershoot * patternClipping)
            + Self.bendMargin
            * max(
                bend(of: sample, variances: texture),
                bend(of: sample, variances: sample.map { _ in detail.variance }))
    }

    /// The mean deviation of the noise on pixels that lie at a limit.
    private func clipping(_ sample: [Block], variances: [Vector], noise: (Block, Vector) -> Vector) -> Double
    {
        var (low, high) = (Vector.zero, Vector.zero)
        for (block, variance) in zip(sample, variances) {
            let (rgb, noise) = (block.rgb, noise(block, variance))
            let spread = pointwiseMax(Self.rgbVariance(variance), noise) + 1e-9
            // By Cantelli's inequality, at most this share of a block's pixels can lie at either limit.
            low += noise.squareRoot() * spread / (spread + rgb * rgb)
            high += noise.squareRoot() * spread / (spread + (255 - rgb) * (255 - rgb))
        }
        return max(low.max(), high.max()) / Double(sample.count)
    }

    private func bend(of sample: [Block], variances: [Vector]) -> Double {
        guard pipeline.convertsColor(of: coding.layout) else { return 0 }
        var total = Vector.zero
        for (block, variance) in zip(sample, variances) {
            for component in 0..<3 where variance[component] >= 1 {
                total += bend(at: block.rgb, component: component, variance: variance[component])
            }
        }
        return max(total.max(), -total.min()) / Double(sample.count)
    }

    private static func rgbVariance(_ variance: Vector) -> Vector {
        Vector(1.966 * variance.z, 0.118 * variance.y + 0.510 * variance.z, 3.140 * variance.y) + variance.x
    }

    /// The variance, in RGB, of what compression has done to a block's pixels.
    private func noise(in block: Block, variance: Vector, limit: Vector) -> Vector {
        let quantized = pointwiseMin(variance / 4, limit)
        guard coding.lumaBlocks > 1 else { return Self.rgbVariance(quantized) }
        // Subsampling loses about as much chroma detail as it keeps, and smears chroma across the edges of
        // blocks. In a vivid block, even luma detail is then paired with the wrong chroma.
        var lost = variance / 2 + block.contrast / 250
        let vividness = (block.mean * block.mean + 4 * variance) * Vector(0, 1, 1)
        lost.x = quantized.x + variance.x * min(vividness.sum() / (128 * 128), 1)
        return Self.rgbVariance(pointwiseMax(quantized, lost))
    }

    /// How the converted mean moves if a block is really two colors, on either side of its mean along one component.
    private func bend(at rgb: Vector, component: Int, variance: Double) -> Vector {
        var axis = Vector.zero
        axis[component] = 1
        let direction = YCbCrCanvas.rgb(axis)
        func room(_ direction: Vector) -> Double {
            (0..<3).reduce(255) { room, channel in
                direction[channel] == 0
                    ? room
                    : min(room, ((direction[channel] > 0 ? 255 : 0) - rgb[channel]) / direction[channel])
            }
        }
        let (ahead, behind) = (room(direction), room(-direction))
        guard ahead >= 1, behind >= 1 else { return .zero }
        // The two distances multiply to the variance. Near a limit, one is short and the other long.
        let up = min(max(variance.squareRoot(), variance / behind), ahead)
        let down = min(variance / up, behind)
        return (shift(rgb + up * direction) * down + shift(rgb - down * direction) * up) / (up + down)
            - shift(rgb)
    }

    /// What color conversion adds to a pixel.
    private func shift(_ rgb: Vector) -> Vector {
        let pixel = SRGBColor(levels: rgb).bytes
        return withUnsafeBytes(of: pixel) { bytes in
            let run = pipeline.convert(
                bytes.baseAddress!, count: 1, layout: coding.layout)
            return Vector((0..<3).map { Double(run.start[$0 % run.channels]) - Double(pixel[$0]) })
        }
    }
}
