import GalleryColor

/// A whole picture in memory, as packed rows of 8-bit color and straight alpha.
package struct Bitmap {
    /// A turn works in bands of this width, whose source rows all stay in the processor's cache.
    private static let bandWidth: Int = 32

    var pixels: [SIMD4<UInt8>]
    let width: Int
    let height: Int
    package var hasAlpha: Bool = false
    var gamut: ThumbnailOptions.Gamut = .srgb

    package init(pixels: [SIMD4<UInt8>], width: Int, height: Int) {
        precondition(pixels.count == width * height)
        self.pixels = pixels
        self.width = width
        self.height = height
    }

    /// A tiny version as a `data:` URL.
    var placeholder: String? {
        pixels.withUnsafeBytes { bytes in
            let buffer = try? PixelBuffer(bytes: bytes, width: width, height: height, layout: .rgba)
            return buffer?.measure(MeasureOptions(include: [.placeholder])).placeholder
        }
    }

    func shrunk(to size: SIMD2<Int>) -> Bitmap {
        let shrinker = Shrinker(from: SIMD2(width, height), to: size)
        pixels.withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
            for y in 0..<height {
                shrinker.add(
                    PixelRun(start: start + 4 * width * y, count: width, channels: 4), at: RunPlacement(y: y))
            }
        }
        var bitmap = shrinker.finish()
        bitmap.gamut = gamut
        return bitmap
    }

    mutating func convert(by transform: any PixelTransform) {
        pixels.withUnsafeMutableBytes { bytes in
            guard let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
            transform.convert(start, count: bytes.count / 4, into: start)
        }
    }

    /// Gives the part that a cut file lacks the mean color of the rest, so that a photo need not become a PNG.
    mutating func fillGaps() {
        let sums = pixels.reduce(SIMD4<Int>.zero) {
            $0 &+ SIMD4(Int($1.x), Int($1.y), Int($1.z), 1) &* Int($1.w)
        }
        flatten(over: sums / max(sums.w, 1))
    }

    mutating func flatten(over backdrop: SIMD4<Int>) {
        hasAlpha = false
        for index in pixels.indices {
            let pixel = SIMD4<Int>(truncatingIfNeeded: pixels[index])
            pixels[index] = SIMD4(truncatingIfNeeded: (pixel &* pixel.w &+ backdrop &* (255 - pixel.w)) / 255)
            pixels[index].w = 255
        }
    }

    func turned(by orientation: Orientation) -> Bitmap {
        guard orientation != .upright else { return self }
        let size = orientation.size(width: width, height: height)
        // How far apart the stored neighbors of an upright pixel are, and where the first is.
        let storedSteps = SIMD2(orientation.reversesX ? -1 : 1, orientation.reversesY ? -width : width)
        let steps = orientation.swapsAxes ? SIMD2(storedSteps.y, storedSteps.x) : storedSteps
        let first =
            (orientation.reversesX ? width - 1 : 0) + (orientation.reversesY ? (height - 1) * width : 0)
        let turned = [SIMD4<UInt8>](unsafeUninitializedCapacity: pixels.count) { output, count in
            pixels.withUnsafeBufferPointer { pixels in
                for left in stride(from: 0, to: size.width, by: Self.bandWidth) {
                    for y in 0..<size.height {
                        for x in left..<min(left + Self.bandWidth, size.width) {
                            output[y &* size.width &+ x] = pixels[first &+ y &* steps.y &+ x &* steps.x]
                        }
                    }
                }
            }
            count = pixels.count
        }
        var bitmap = Bitmap(pixels: turned, width: size.width, height: size.height)
        bitmap.hasAlpha = hasAlpha
        bitmap.gamut = gamut
        return bitmap
    }
}
