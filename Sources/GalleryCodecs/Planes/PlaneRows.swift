import GalleryColor

/// How a picture's planes of luma and chroma stand for its colors.
package struct PlaneFormat: Sendable {
    /// The weights of red and blue in luma for JPEG, WebP and most HEIC files, by ITU-R BT.601.
    package static let usualShares = SIMD2(0.299, 0.114)

    package var shares: SIMD2<Double> = usualShares
    package var hasChroma: Bool = true
    /// Whether the picture has more than 8 bits a sample.
    package var isDeep: Bool = false
}

/// Asks for a picture's luma, or for both planes of its chroma.
package struct PlaneRequest: Hashable {
    /// A decoder's own shrinking lets fine patterns alias, so each factor must leave at least this much
    /// reduction to the filter. Half size needs less, since a photograph has little detail that fine.
    private static let shrinks: [(factor: Int, leastFiltering: Double)] = [(8, 2), (4, 1.75), (2, 1.2)]

    package let isChroma: Bool
    /// How many of the picture's pixels make one sample of the final result, along a side.
    package let reduction: Double

    package init(isChroma: Bool, reduction: Double) {
        self.isChroma = isChroma
        self.reduction = reduction
    }

    /// The most that a decoder may shrink a plane that is stored with one sample per `subsampling` pixels.
    package func mostShrink(subsampling: Int = 1) -> Int {
        Self.shrinks.first { Double($0.factor * subsampling) * $0.leastFiltering <= reduction }?.factor ?? 1
    }
}

/// Borrowed rows of the planes that one request is for.
///
/// Invariant: each plane holds all of `area` for as long as this is in use.
package struct PlaneRows {
    /// Each plane's first sample, and the bytes from row to row.
    package let planes: [(start: UnsafeRawPointer, stride: Int)]
    /// Where the rows lie in the whole plane, in samples.
    package let area: PixelArea
    /// How many of the picture's pixels a sample stands for, across and down.
    package var pitch: SIMD2<Int> = .one
    /// Whether a sample is an `Int16`, and not a byte.
    package var isDeep: Bool = false
    /// A sample times the gain, plus the offset, is a level from 0 to 255, in which neutral chroma is 128.
    package var gain: Double = 1
    package var offset: Double = 0
}

extension PlaneRows {
    /// Rows of plain levels.
    package init(levels planes: [(start: UnsafeRawPointer, stride: Int)], area: PixelArea) {
        self.init(planes: planes, area: area)
    }
}
