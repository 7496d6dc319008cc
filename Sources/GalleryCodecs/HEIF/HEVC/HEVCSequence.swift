/// What an HEVC sequence parameter set says about its pictures, by section 7.3.2.2 of ITU-T H.265.
struct HEVCSequence: Equatable {
    /// The size that a decoder allocates, and the size that it puts out.
    private(set) var codedSize: SIMD2<Int> = .zero
    private(set) var size: SIMD2<Int> = .zero
    /// 0 for gray, and then 4:2:0, 4:2:2 and 4:4:4.
    private(set) var chromaFormat: Int = 0
    private(set) var lumaBits: Int = 8
    private(set) var chromaBits: Int = 8
    private(set) var usesSampleOffsets: Bool = false
    /// Nil if the stream says nothing of its color.
    private(set) var codes: HEIFPicture.Codes?

    var chromaShift: SIMD2<Int> {
        SIMD2(chromaFormat == 1 || chromaFormat == 2 ? 1 : 0, chromaFormat == 1 ? 1 : 0)
    }

    /// Nil if it is malformed.
    init?(_ unit: ArraySlice<UInt8>) {
        var bits = HEVCBits(unit.prefix(1 << 13))
        bits.skip(4)  // The video parameter set.
        let extraLayers = bits.number(3)
        bits.skip(1)
        Self.skipProfiles(&bits, extraLayers: extraLayers)
        bits.skipCounts(1)  // This parameter set's ID.
        chromaFormat = bits.count()
        if chromaFormat == 3 { bits.skip(1) }
        codedSize = SIMD2(bits.count(), bits.count())
        size = codedSize
        if bits.flag() {
            let margins = SIMD2(bits.count() + bits.count(), bits.count() + bits.count())
            size &-= margins &<< chromaShift
        }
        lumaBits = 8 + bits.count()
        chromaBits = 8 + bits.count()
        guard chromaFormat <= 3, size.min() > 0, max(lumaBits, chromaBits) <= 16,
            skipCodingTools(&bits, extraLayers: extraLayers)
        else { return nil }
        if bits.flag() { codes = Self.readUsability(&bits) }
        guard !bits.isOverrun else { return nil }
    }

    private static func skipProfiles(_ bits: inout HEVCBits, extraLayers: Int) {
        let profileBits = 88
        let levelBits = 8
        bits.skip(profileBits + levelBits)
        let sizes = (0..<extraLayers).map { _ in
            (bits.flag() ? profileBits : 0) + (bits.flag() ? levelBits : 0)
        }
        if extraLayers > 0 { bits.skip(2 * (8 - extraLayers)) }
        bits.skip(sizes.reduce(0, +))
    }

    /// Skips the fields between the bit depths and the color. Returns false at a count that is out of range.
    private mutating func skipCodingTools(_ bits: inout HEVCBits, extraLayers: Int) -> Bool {
        let orderBits = 4 + bits.count()
        bits.skipCounts(3 * (bits.flag() ? extraLayers + 1 : 1))  // Buffering.
        guard hasValidBlockSizes(&bits) else { return false }
        if bits.flag(), bits.flag() { Self.skipScalingLists(&bits) }
        bits.skip(1)
        usesSampleOffsets = bits.flag()
        if bits.flag() {  // PCM (uncompressed) blocks.
            bits.skip(8)
            bits.skipCounts(2)
            bits.skip(1)
        }
        guard orderBits <= 16, Self.skipReferenceSets(&bits) else { return false }
        if bits.flag() { bits.skip(bits.count() * (orderBits + 1)) }  // Long-term references.
        bits.skip(2)
        return true
    }

    /// Checks the limits of section 7.4.3.2.1. libde265 does too, but complains on standard error. Each size
    /// is a power of two, given by its exponent.
    private func hasValidBlockSizes(_ bits: inout HEVCBits) -> Bool {
        let smallestBlock = 3 + bits.count()
        let largestBlock = smallestBlock + bits.count()
        let smallestTransform = 2 + bits.count()
        let largestTransform = smallestTransform + bits.count()
        let transformDepth = max(bits.count(), bits.count())
        return largestBlock <= 6 && smallestTransform <= smallestBlock
            && largestTransform <= min(largestBlock, 5)
            && transformDepth <= largestBlock - smallestTransform
            && codedSize % (1 << smallestBlock) == .zero
    }

    private static func skipScalingLists(_ bits: inout HEVCBits) {
        for size in 0..<4 {
            for _ in 0..<(size == 3 ? 2 : 6) {
                let isSpelledOut = bits.flag()
                let entries = (size == 0 ? 16 : 64) + (size > 1 ? 1 : 0)
                bits.skipCounts(isSpelledOut ? entries : 1)
            }
        }
    }

    private static func skipReferenceSets(_ bits: inout HEVCBits) -> Bool {
        let setCount = bits.count()
        var pictures = 0
        guard setCount <= 64 else { return false }
        for index in 0..<setCount {
            if index > 0, bits.flag() {  // Predicted from the set before.
                bits.skip(1)
                bits.skipCounts(1)
                pictures = (0...pictures).count { _ in bits.flag() || bits.flag() }
                continue
            }
            pictures = bits.count() + bits.count()
            guard pictures <= 32 else { return false }
            for _ in 0..<pictures {
                bits.skipCounts(1)
                bits.skip(1)
            }
        }
        return true
    }

    private static func readUsability(_ bits: inout HEVCBits) -> HEIFPicture.Codes? {
        let spelledOutRatio = 255
        if bits.flag(), bits.number(8) == spelledOutRatio { bits.skip(32) }
        if bits.flag() { bits.skip(1) }  // Overscan.
        guard bits.flag() else { return nil }
        bits.skip(3)  // The kind of video.
        let isFullRange = bits.flag()
        guard bits.flag() else { return HEIFPicture.Codes(isFullRange: isFullRange) }
        return HEIFPicture.Codes(
            primaries: bits.number(8), transfer: bits.number(8), matrix: bits.number(8),
            isFullRange: isFullRange)
    }
}
