internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// An upright picture in memory: three planes of 8-bit color, and perhaps one of straight alpha.
package struct Bitmap {
    enum Model {
        case rgb
        /// JPEG's, in its full range.
        case ycbcr
        /// The same with one sample of chroma for each square of four pixels.
        case halvedYCbCr
    }

    let width: Int
    let height: Int
    var model: Model
    private(set) var hasAlpha: Bool
    var gamut: ThumbnailOptions.Gamut = .srgb
    /// The planes, one after another, each as packed rows.
    private var samples: [UInt8] = []

    var pixelCount: Int { width * height }

    /// `fill` must write every sample.
    init(size: SIMD2<Int>, model: Model, hasAlpha: Bool, fill: (gb_channels) -> Void) {
        width = size.x
        height = size.y
        self.model = model
        self.hasAlpha = hasAlpha
        let count = start(ofPlane: 3) + (hasAlpha ? pixelCount : 0)
        samples = Array(unsafeUninitializedCapacity: count) { [self] buffer, written in
            fill(channels(at: buffer.baseAddress))
            written = count
        }
    }

    package init(pixels: [SIMD4<UInt8>], width: Int, height: Int) {
        precondition(pixels.count == width * height)
        self.init(size: SIMD2(width, height), model: .rgb, hasAlpha: true) { channels in
            for (index, plane) in channels.planes.enumerated() {
                for place in pixels.indices { plane[place] = pixels[place][index] }
            }
        }
    }

    /// `body` must not write to the channels.
    func reading<Result>(_ body: (gb_channels) -> Result) -> Result {
        samples.withUnsafeBufferPointer { body(channels(at: UnsafeMutablePointer(mutating: $0.baseAddress))) }
    }

    mutating func changing(_ body: (gb_channels) -> Void) {
        var own = exchange(&samples, with: [])
        own.withUnsafeMutableBufferPointer { body(channels(at: $0.baseAddress)) }
        samples = own
    }

    mutating func dropAlpha() {
        if hasAlpha { samples.removeLast(pixelCount) }
        hasAlpha = false
    }

    /// A tiny version as a `data:` URL. Its chroma must be whole.
    var placeholder: String? {
        var pixels = [UInt8](repeating: 0, count: 4 * pixelCount)
        converted(to: .rgb).reading { gb_interleave($0, 0, pixelCount, hasAlpha ? 4 : 3, &pixels) }
        return pixels.withUnsafeBytes { bytes in
            let buffer = try? PixelBuffer(
                bytes: bytes, width: width, height: height, layout: hasAlpha ? .rgba : .rgb)
            return buffer?.measure(MeasureOptions(include: [.placeholder])).placeholder
        }
    }

    private func start(ofPlane plane: Int) -> Int {
        let chromaCount = model == .halvedYCbCr ? ((width + 1) / 2) * ((height + 1) / 2) : pixelCount
        return plane == 0 ? 0 : pixelCount + (plane - 1) * chromaCount
    }

    private func channels(at first: UnsafeMutablePointer<UInt8>?) -> gb_channels {
        func plane(_ index: Int) -> UnsafeMutablePointer<UInt8>? {
            first?.advanced(by: start(ofPlane: index))
        }
        return gb_channels(colors: (plane(0), plane(1), plane(2)), alpha: hasAlpha ? plane(3) : nil)
    }
}

extension gb_channels {
    /// The colors, and then any alpha.
    var planes: [UnsafeMutablePointer<UInt8>] { [colors.0, colors.1, colors.2, alpha].compactMap { $0 } }
}
