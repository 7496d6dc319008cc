/// Four RGBA pixels, one in each lane.
typealias FourPixels = SIMD4<UInt32>

/// Σ red·alpha, Σ green·alpha, Σ blue·alpha and Σ alpha, with a lane for each of four pixels.
struct FourSums: BitwiseCopyable {
    private typealias Halves = SIMD8<UInt16>

    var reds: SIMD4<UInt32> = .zero
    var greens: SIMD4<UInt32> = .zero
    var blues: SIMD4<UInt32> = .zero
    var alphas: SIMD4<UInt32> = .zero

    @inline(__always)
    static func + (left: FourSums, right: FourSums) -> FourSums {
        FourSums(
            reds: left.reds &+ right.reds, greens: left.greens &+ right.greens,
            blues: left.blues &+ right.blues, alphas: left.alphas &+ right.alphas)
    }

    @inline(__always)
    func store(at place: UnsafeMutableRawPointer) { place.storeBytes(of: self, as: FourSums.self) }
}

extension FourSums {
    /// A product of two levels fits in 16 bits, so each lane takes two at once.
    @inline(__always)
    init(of pixels: FourPixels) {
        let alphas = pixels &>> 24
        let weights = unsafeBitCast(alphas | alphas &<< 16, to: Halves.self)
        let bytes = unsafeBitCast(pixels, to: Halves.self)
        let redAndBlue = unsafeBitCast((bytes & 255) &* weights, to: FourPixels.self)
        let greens = unsafeBitCast((bytes &>> 8) &* weights, to: FourPixels.self) & 0xffff
        self.init(reds: redAndBlue & 0xffff, greens: greens, blues: redAndBlue &>> 16, alphas: alphas)
    }
}
