/// Pseudo-random numbers that are the same on every run.
struct Dice {
    private var state: UInt64

    /// The seed is scattered, or else neighboring ones would give related numbers.
    init(seed: Int) {
        let scattered = UInt64(truncatingIfNeeded: seed) &* 0x9e37_79b9_7f4a_7c15
        state = (scattered ^ scattered >> 29) &* 0xbf58_476d_1ce4_e5b9
    }

    /// `limit` must be below 2³¹.
    mutating func number(below limit: Int) -> Int {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return (Int(state >> 32) &* limit) >> 32
    }

    /// Three numbers from -1 to 1, in 1,024 steps.
    @inline(__always)
    mutating func signedFractions() -> SIMD3<Double> {
        let bits = number(below: 1 << 30)
        return (SIMD3(Double(bits >> 20), Double(bits >> 10 & 1023), Double(bits & 1023)) + 0.5) / 512 - 1
    }
}
