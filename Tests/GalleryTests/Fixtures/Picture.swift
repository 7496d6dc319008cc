/// RGBA pixels with straight (not premultiplied) alpha, from which the fixtures are encoded.
struct Picture {
    typealias Pixel = SIMD4<UInt8>

    let width: Int
    let height: Int
    let pixels: [Pixel]

    init(_ width: Int, _ height: Int, pixel: (_ x: Int, _ y: Int) -> Pixel) {
        (self.width, self.height) = (width, height)
        pixels = (0..<width * height).map { pixel($0 % width, $0 / width) }
    }

    static func flat(_ red: UInt8, _ green: UInt8, _ blue: UInt8, alpha: UInt8 = 255, size: Int = 16)
        -> Picture
    {
        Picture(size, size) { _, _ in [red, green, blue, alpha] }
    }

    static func noise(_ width: Int, _ height: Int, seed: Int, isOpaque: Bool = true) -> Picture {
        var random = SeededRandom(seed)
        return Picture(width, height) { _, _ in
            let pixel = unsafeBitCast(UInt32(truncatingIfNeeded: random.next()), to: Pixel.self)
            return isOpaque ? pixel | [0, 0, 0, 255] : pixel
        }
    }

    /// Gradients with grain, which compress as a photograph does.
    static func photo(_ width: Int, _ height: Int, seed: Int = 1) -> Picture {
        var random = SeededRandom(seed)
        return Picture(width, height) { x, y in
            let grain = random.int(0...15)
            let (across, down) = (140 * x / width, 140 * y / height)
            return Pixel(
                UInt8(50 + across + grain), UInt8(60 + down + grain),
                UInt8(190 - (across + down) / 2 + grain), 255)
        }
    }

    /// Red, green, blue and white quarters, in reading order.
    static func quarters(_ width: Int, _ height: Int) -> Picture {
        let colors: [Pixel] = [
            [220, 30, 30, 255], [30, 220, 30, 255], [30, 30, 220, 255], [240, 240, 240, 255],
        ]
        return Picture(width, height) { x, y in colors[2 * x / width + 2 * (2 * y / height)] }
    }

    subscript(x: Int, y: Int) -> Pixel { pixels[y * width + x] }

    func samples(_ channels: Int) -> [UInt8] {
        var samples: [UInt8] = []
        for pixel in pixels { samples += [pixel.x, pixel.y, pixel.z, pixel.w].prefix(channels) }
        return samples
    }

    /// The mean color by its definition: Σ f(c)·a / Σ a, where f is `transform` and a is alpha.
    func mean(of transform: (Double) -> Double = { $0 }) -> Levels {
        var (total, weight) = (Levels.zero, 0.0)
        for pixel in pixels {
            total +=
                Levels(transform(Double(pixel.x)), transform(Double(pixel.y)), transform(Double(pixel.z)))
                * Double(pixel.w)
            weight += Double(pixel.w)
        }
        return total / weight
    }

    var coverage: Double { pixels.reduce(0) { $0 + Double($1.w) } / Double(255 * pixels.count) }
}

func bigEndian(_ value: Int, _ size: Int = 4) -> [UInt8] { littleEndian(value, size).reversed() }

func littleEndian(_ value: Int, _ size: Int = 4) -> [UInt8] {
    (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}

func ascii(_ text: String) -> [UInt8] { Array(text.utf8) }

func join(_ parts: [UInt8]...) -> [UInt8] { parts.flatMap { $0 } }
