import GalleryCodecs
import GalleryColor

/// A small, fully decoded area that a survey sampled, in sRGB. It is valid only during the receiving call.
struct ConvertedPatch {
    let area: PixelArea
    /// How many patches this one stands for.
    let weight: Double
    /// The decoded pixels and the mean of each 8×8 block, both as packed rows.
    let pixels: PixelRun
    let blockMeans: PixelRun

    /// Calls `body` with the part of each row that lies in one of the areas.
    func forEachRun(within areas: [PixelArea], _ body: (PixelRun) -> Void) {
        for other in areas {
            let part = other.clamped(to: area)
            if part == area { return body(pixels) }
            for y in part.y where !part.x.isEmpty {
                let start = (y - area.y.lowerBound) * area.x.count + part.x.lowerBound - area.x.lowerBound
                body(pixels[start..<start + part.x.count])
            }
        }
    }

    /// How far the true sums of red, green and blue within the areas are from the block means' sums.
    func error(within areas: [PixelArea]) -> SIMD3<Double> {
        var sums = SIMD4<Int64>.zero
        forEachRun(within: areas) { sums &+= $0.weightedSums }
        let across = area.x.count / Patch.blockSize
        for line in 0..<area.y.count / Patch.blockSize {
            let run = blockMeans[line * across..<(line + 1) * across]
            let placement = RunPlacement(
                x: area.x.lowerBound, y: area.y.lowerBound + line * Patch.blockSize, size: Patch.blockSize)
            for other in areas { sums &-= run.weightedSums(at: placement, within: other) }
        }
        return SIMD3(Double(sums.x), Double(sums.y), Double(sums.z)) / 255
    }
}
