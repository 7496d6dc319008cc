import GalleryCodecs
import GalleryColor

/// The part of the upright picture that a thumbnail shows, and its size.
struct ThumbnailFrame: Hashable, CustomStringConvertible {
    let window: PixelArea
    let size: SIMD2<Int>

    var pixelCount: Int { size.x * size.y }

    /// How many of the picture's pixels make one of its own, across and down.
    var reductions: SIMD2<Double> { SIMD2(SIMD2(window.x.count, window.y.count)) / SIMD2(size) }

    /// The same along its longer side, which rounding has changed the least.
    var reduction: Double { window.x.count >= window.y.count ? reductions.x : reductions.y }

    /// As text for a fingerprint.
    var description: String { "\(window.x) \(window.y) \(size.x)x\(size.y)" }

    /// Where its samples lie in the picture as that is stored.
    func grid(in header: ImageHeader, isHalved: Bool) -> SampleGrid {
        let orientation = header.orientation
        let area = orientation.stored(window, width: header.width, height: header.height)
        let counts = orientation.size(width: size.x, height: size.y)
        let x = SampleAxis(covering: area.x, count: counts.width)
        let y = SampleAxis(covering: area.y, count: counts.height)
        guard isHalved else { return SampleGrid(x: x, y: y) }
        // Pairs of samples start at the upright picture's top left.
        return SampleGrid(
            x: x.halved(fromEnd: orientation.reversesX), y: y.halved(fromEnd: orientation.reversesY))
    }
}
