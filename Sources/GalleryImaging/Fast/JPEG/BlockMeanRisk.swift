import GalleryColor

/// Bounds how far the mean of block means may lie from the true mean, without seeing inside any block.
///
/// Two things move it. Compression noise pushes pixels past 0 or 255, where they clip. And a color profile
/// bends, so it takes a block's mean somewhere else than it takes the block's pixels. Both grow with the
/// detail in a block, which is guessed by sharing the picture's total out by the contrast between neighbors.
struct BlockMeanRisk {
    private typealias Vector = SIMD3<Double>

    /// A sampled block, in YCbCr levels centered on zero.
    struct Block {
        let mean: SIMD3<Double>
        /// The sum of the squared differences from its four neighbors.
        let contrast: SIMD3<Double>
    }

    /// The share of all detail that is taken to lie in blocks whose neighbors show no sign of it.
    private static let hiddenShare: Double = 0.3
    /// Normal noise on a pixel at the limit overshoots by 1/√2π of its deviation, on average.
    private static let overshoot: Double = 0.4
    /// The bend is an estimate rather than a bound, so it counts double.
    private static let bendMargin: Double = 2

    let coding: JPEGCoding
    let detail: DetailSurvey
    let pipeline: RowPipeline

    /// The largest error that any channel is likely to have.
    func levels(for sample: [Block]) -> Double {
        let count = Double(sample.count)
        let meanContrast = sample.reduce(Vector.zero) { $0 + $1.contrast.squareRoot() } / count + 1e-9
        let quantizationNoise = Vector(
            (0..<3).map { component in
                coding.quantization.dropFirst(component).first.map { steps in
                    steps.reduce(0) { $0 + Double($1 * $1) } / 64 / 24
                } ?? 0
            })
        let bends = pipeline.convertsColor(of: SampleLayout(model: coding.isColor ? .rgb : .gray))
        var (low, high, bend) = (Vector.zero, Vector.zero, Vector.zero)
        for block in sample {
            let share = Self.hiddenShare + (1 - Self.hiddenShare) * block.contrast.squareRoot() / meanContrast
            let variance = detail.variance * share
            let rgb = (YCbCr.rgb(block.mean) + 128).clamped(
                lowerBound: .zero, upperBound: Vector(repeating: 255))
            let noise = noise(in: block, variance: variance, limit: quantizationNoise)
            let spread = pointwiseMax(Self.rgbVariance(variance), noise) + 1e-9
            // By Cantelli's inequality, at most this share of a block's pixels can lie at either limit.
            low += noise.squareRoot() * spread / (spread + rgb * rgb)
            high += noise.squareRoot() * spread / (spread + (255 - rgb) * (255 - rgb))
            for component in 0..<3 where bends && variance[component] >= 1 {
                bend += self.bend(at: rgb, component: component, variance: variance[component])
            }
        }
        return (Self.overshoot * max(low.max(), high.max()) + Self.bendMargin * max(bend.max(), -bend.min()))
            / count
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
        let direction = YCbCr.rgb(axis)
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
                bytes.baseAddress!, count: 1, layout: SampleLayout(model: coding.isColor ? .rgb : .gray))
            return Vector((0..<3).map { Double(run.start[$0 % run.channels]) - Double(pixel[$0]) })
        }
    }
}
