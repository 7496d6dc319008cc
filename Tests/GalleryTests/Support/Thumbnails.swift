import Foundation
import GalleryColor

@testable import GalleryCodecs
@testable import GalleryImaging

extension ThumbnailOptions {
    /// Options from sizes in the command line's spelling, such as "151,67x51".
    init(_ sizes: String, _ formats: Output...) {
        self.init(
            sizes: sizes.split(separator: ",").map { Size(String($0))! },
            formats: formats.isEmpty ? [.jpeg] : formats)
    }

    func analysis(of bytes: [UInt8], _ measuring: MeasureOptions = MeasureOptions()) -> Analysis {
        var analyzer = GalleryAnalyzer(options: measuring)
        analyzer.thumbnails = self
        return analyzer.analysis(of: .bytes(bytes))
    }

    func thumbnails(of bytes: [UInt8]) throws -> [Thumbnail] {
        try analysis(of: bytes).recordOrThrow().thumbnails
    }

    func pictures(of bytes: [UInt8]) throws -> [Picture] {
        try thumbnails(of: bytes).map { try Picture(decoding: $0.data) }
    }
}

extension Picture {
    /// Decodes a file with its format's reference library, in sRGB and without applying its orientation.
    init(decoding bytes: [UInt8]) throws {
        let image = try OpenImage(.bytes(bytes), ImageLimits())
        let width = image.header.width
        var pixels = [Pixel](repeating: .zero, count: width * image.header.height)
        let pipeline = PixelPipeline(header: image.header) { run, placement in
            for index in 0..<run.count {
                let own = run.start + index * run.channels
                let spacing = run.channels > 1 ? 1 : 0
                pixels[placement.y * width + placement.x + index * placement.step] = Pixel(
                    own[0], own[spacing], own[2 * spacing], run.channels == 4 ? own[3] : 255)
            }
        }
        _ = try image.decoder.decode(into: pipeline)
        self.init(width, image.header.height) { x, y in pixels[y * width + x] }
    }

    /// Smooth waves, which look alike after any correct way of shrinking by `reduction`.
    static func waves(_ width: Int, _ height: Int, reduction: Int = 1) -> Picture {
        func wave(_ angle: Double) -> UInt8 { UInt8(128 + 90 * sin(angle / Double(reduction))) }
        let (across, down) = (
            (0..<width).map { wave(Double($0) / 9) }, (0..<height).map { wave(Double($0) / 9) }
        )
        let aslant = (0..<width + height).map { wave(Double($0) / 13) }
        return Picture(width, height) { x, y in [across[x], down[y], aslant[x + y], 255] }
    }

    /// One pixel of a Lanczos resize, by its definition: Σ L(dx) L(dy) c·a / Σ L(dx) L(dy) a.
    /// Alpha is averaged by the weights L alone. `window` is the part to resize: left, top, right and bottom.
    func lanczos(x: Int, y: Int, of size: SIMD2<Int>, window: SIMD4<Double>? = nil) -> SIMD4<Double> {
        let window = window ?? [0, 0, Double(width), Double(height)]
        func weights(_ index: Int, axis: Int, count: Int) -> [(source: Int, weight: Double)] {
            let scale = (window[axis + 2] - window[axis]) / Double(size[axis])
            return (0..<count).compactMap { source in
                let angle = .pi * ((Double(source) + 0.5 - window[axis]) / scale - Double(index) - 0.5)
                guard abs(angle) < 3 * .pi else { return nil }
                return (source, angle == 0 ? 1 : 3 * sin(angle) * sin(angle / 3) / angle / angle)
            }
        }
        var (sum, total) = (SIMD4<Double>.zero, 0.0)
        let columns = weights(x, axis: 0, count: width)
        for row in weights(y, axis: 1, count: height) {
            for column in columns {
                let pixel = SIMD4<Double>(self[column.source, row.source])
                sum += SIMD4(pixel.x, pixel.y, pixel.z, 1) * pixel.w * row.weight * column.weight
                total += row.weight * column.weight
            }
        }
        return SIMD4(sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, sum.w / total).clamped(
            lowerBound: .zero, upperBound: .one * 255)
    }

    /// The largest difference from a Lanczos resize of `whole`, over a few pixels at the edges and inside.
    func distance(fromResizeOf whole: Picture, window: SIMD4<Double>? = nil) -> Double {
        let places = [(1, 1), (width - 2, 5), (width / 2, height - 2), (17, 23), (width - 1, height - 1)]
        return places.map { x, y in
            let error =
                SIMD4<Double>(self[x, y]) - whole.lanczos(x: x, y: y, of: [width, height], window: window)
            return max(error.max(), -error.min())
        }.max()!
    }

    /// The largest difference in any sample between this picture and another of the same size.
    func distance(from other: Picture) -> Int {
        precondition((width, height) == (other.width, other.height))
        return zip(pixels, other.pixels).map { Int((pointwiseMax($0, $1) &- pointwiseMin($0, $1)).max()) }
            .max()!
    }
}
