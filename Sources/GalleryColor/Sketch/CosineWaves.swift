/// The cosine basis functions of BlurHash and ThumbHash, for a picture of one size.
struct CosineWaves {
    private let width: Int
    private let height: Int
    /// For each frequency, its value at each pixel along the axis.
    private let across: [[Double]]
    private let down: [[Double]]

    /// `counts` is the number of frequencies. `offset` is where a pixel is sampled: 0, or 0.5 for its center.
    init(width: Int, height: Int, counts: (across: Int, down: Int), offset: Double) {
        func waves(_ count: Int, length: Int) -> [[Double]] {
            (0..<count).map { frequency in
                (0..<length).map {
                    Math.cosine(.pi * Double(frequency) * (Double($0) + offset) / Double(length))
                }
            }
        }
        self.width = width
        self.height = height
        across = waves(counts.across, length: width)
        down = waves(counts.down, length: height)
    }

    /// The mean of the pixels times each wave, by vertical and then horizontal frequency.
    func amplitudes(of pixel: (_ x: Int, _ y: Int) -> SIMD4<Double>) -> [[SIMD4<Double>]] {
        var totals = down.map { _ in [SIMD4<Double>](repeating: .zero, count: across.count) }
        var row = [SIMD4<Double>](repeating: .zero, count: width)
        for y in 0..<height {
            for x in 0..<width { row[x] = pixel(x, y) }
            for (i, wave) in across.enumerated() {
                var sum = SIMD4<Double>.zero
                for x in 0..<width { sum += row[x] * wave[x] }
                for j in down.indices { totals[j][i] += sum * down[j][y] }
            }
        }
        return totals.map { $0.map { $0 / Double(width * height) } }
    }

    /// The sum of the waves at a pixel.
    func value(x: Int, y: Int, amplitudes: [[SIMD4<Double>]]) -> SIMD4<Double> {
        var sum = SIMD4<Double>.zero
        for j in down.indices {
            for i in across.indices { sum += amplitudes[j][i] * (across[i][x] * down[j][y]) }
        }
        return sum
    }
}
