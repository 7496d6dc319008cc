import GalleryColor

/// Shrinks a picture with a Lanczos filter. Each run of pixels adds its share to the result, so runs may
/// come in any order, and the full-size picture is never held.
struct Resampler {
    /// Red, green and blue times alpha, and alpha, in levels.
    private typealias Pixel = SIMD4<Float>

    /// The source pixels that make up one output pixel along an axis.
    private struct Taps {
        let sources: Range<Int>
        let weights: [Float]
    }

    private static let lobes: Double = 3

    let width: Int
    let height: Int
    private let columns: [Taps]
    /// For each source row, the output rows that it adds to.
    private var shares: [[(row: Int, weight: Float)]]
    private var line: [Pixel]
    private var narrowed: [Pixel]
    /// It is made for the first run, by when the memory for it has been granted.
    private var canvas: [Pixel] = []

    /// The most memory that it holds: the canvas, and then the result and its encoding.
    var workingBytes: Int {
        width * height * (MemoryLayout<Pixel>.size + 2 * MemoryLayout<SIMD4<UInt8>>.size)
    }

    /// Neither side may grow.
    init(from source: (width: Int, height: Int), to size: (width: Int, height: Int)) {
        (width, height) = size
        columns = Self.taps(from: source.width, to: size.width)
        shares = Array(repeating: [], count: source.height)
        for (row, taps) in Self.taps(from: source.height, to: size.height).enumerated() {
            for (y, weight) in zip(taps.sources, taps.weights) { shares[y].append((row, weight)) }
        }
        line = Array(repeating: .zero, count: source.width)
        narrowed = Array(repeating: .zero, count: size.width)
    }

    mutating func add(_ run: PixelRun, at placement: RunPlacement) {
        if canvas.isEmpty { canvas = Array(repeating: .zero, count: width * height) }
        let span = placement.x..<placement.x + (run.count - 1) * placement.step + 1
        guard let first = columns.firstIndex(where: { $0.sources.overlaps(span) }),
            let last = columns.lastIndex(where: { $0.sources.overlaps(span) })
        else { return }
        precondition(span.upperBound <= line.count)
        let columns = columns
        let shares = shares[placement.y]
        let width = width
        line.withUnsafeMutableBufferPointer { line in
            var x = placement.x
            run.forEachPixel { red, green, blue, alpha in
                line[x] = Pixel(Float(red), Float(green), Float(blue), 255) * (Float(alpha) / 255)
                x += placement.step
            }
            narrowed.withUnsafeMutableBufferPointer { narrowed in
                for column in first...last {
                    var sum = Pixel.zero
                    var x = columns[column].sources.lowerBound
                    for weight in columns[column].weights {
                        sum = sum + line[x] * weight
                        x = x &+ 1
                    }
                    narrowed[column] = sum
                }
                canvas.withUnsafeMutableBufferPointer { canvas in
                    for (row, weight) in shares {
                        for column in first...last {
                            canvas[row &* width &+ column] += narrowed[column] * weight
                        }
                    }
                }
            }
            line[span].update(repeating: .zero)
        }
    }

    /// The result as straight RGBA, turned upright. Whatever no run has covered is transparent.
    mutating func takePixels(orientation: Orientation) -> [SIMD4<UInt8>] {
        defer { canvas = [] }
        let swapsAxes = orientation.swapsAxes
        let reversesX = orientation.reversesX
        let reversesY = orientation.reversesY
        func level(_ value: Float) -> UInt8 { UInt8(value > 0 ? (value < 255 ? value + 0.5 : 255) : 0) }
        var pixels = [SIMD4<UInt8>](repeating: .zero, count: width * height)
        guard !canvas.isEmpty else { return pixels }
        for y in 0..<height {
            for x in 0..<width {
                let sum = canvas[(reversesY ? height - 1 - y : y) * width + (reversesX ? width - 1 - x : x)]
                guard sum.w >= 0.5 else { continue }
                let straight = sum * (255 / sum.w)
                pixels[swapsAxes ? x * height + y : y * width + x] = SIMD4(
                    level(straight.x), level(straight.y), level(straight.z), level(sum.w))
            }
        }
        return pixels
    }

    private static func taps(from source: Int, to size: Int) -> [Taps] {
        guard size < source else { return (0..<size).map { Taps(sources: $0..<$0 + 1, weights: [1]) } }
        let scale = Double(source) / Double(size)
        func sinc(_ x: Double) -> Double { x == 0 ? 1 : Math.sine(.pi * x) / (.pi * x) }
        return (0..<size).map { index in
            let center = (Double(index) + 0.5) * scale
            let sources = (Int((center - lobes * scale).rounded())..<Int((center + lobes * scale).rounded()))
                .clamped(to: 0..<source)
            let weights = sources.map { (Double($0) + 0.5 - center) / scale }.map {
                sinc($0) * sinc($0 / lobes)
            }
            let total = weights.reduce(0, +)
            return Taps(sources: sources, weights: weights.map { Float($0 / total) })
        }
    }
}
