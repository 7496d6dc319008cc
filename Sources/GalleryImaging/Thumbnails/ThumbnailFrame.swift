import GalleryCodecs
import GalleryColor

/// The part of the upright picture that a thumbnail shows, and its size.
struct ThumbnailFrame: Hashable, CustomStringConvertible {
    /// The corners of that part, in the picture's pixels. A crop's corners may be fractional.
    let start: SIMD2<Double>
    let end: SIMD2<Double>
    let size: SIMD2<Int>

    var pixelCount: Int { size.x * size.y }

    /// How many of the picture's pixels make one of the thumbnail's, across and down.
    var reductions: SIMD2<Double> { (end - start) / SIMD2(size) }

    /// The reduction along the longer side, which rounding has changed the least.
    var reduction: Double { size.x >= size.y ? reductions.x : reductions.y }

    /// The frame as text for a fingerprint.
    var description: String { "\(start.x),\(start.y) \(end.x),\(end.y) \(size.x)x\(size.y)" }

    func contains(_ other: ThumbnailFrame) -> Bool { all(start .<= other.start) && all(end .>= other.end) }

    /// Where the thumbnail's samples lie in the stored picture, before it is turned upright.
    func grid(in header: ImageHeader, isHalved: Bool) -> SampleGrid {
        func axis(_ upright: Int, length: Int, isReversed: Bool) -> SampleAxis {
            let count = isHalved ? (size[upright] + 1) / 2 : size[upright]
            let pitch = reductions[upright] * (isHalved ? 2 : 1)
            // Halved chroma pairs pixels from the upright top left. An odd last pixel's cell overhangs.
            let first = isReversed ? Double(length) - start[upright] - pitch * Double(count) : start[upright]
            return SampleAxis(start: first, pitch: pitch, count: count)
        }
        let orientation = header.orientation
        return SampleGrid(
            x: axis(orientation.swapsAxes ? 1 : 0, length: header.width, isReversed: orientation.reversesX),
            y: axis(orientation.swapsAxes ? 0 : 1, length: header.height, isReversed: orientation.reversesY))
    }
}
