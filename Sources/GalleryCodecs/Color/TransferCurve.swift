import GalleryColor

/// How an encoded sample in 0...1 relates to linear light, where 1 is the white of an ordinary screen. For PQ
/// it is 10,000 nits, and for HLG the brightest light of the scene.
package enum TransferCurve: Hashable, Sendable {
    case srgb
    case power(Double)
    case perceptualQuantizer
    case hybridLogGamma

    /// The curve for an H.273 code. Viewers show still pictures of the BT.709 family with sRGB's curve.
    package static func named(byCode code: Int) -> TransferCurve? {
        switch code {
        case 0, 1, 2, 6, 7, 11, 13, 14, 15: .srgb
        case 4: .power(2.2)
        case 5: .power(2.8)
        case 8: .power(1)
        case 16: .perceptualQuantizer
        case 18: .hybridLogGamma
        default: nil
        }
    }

    package var isHighRange: Bool { self == .perceptualQuantizer || self == .hybridLogGamma }

    package func light(_ value: Double) -> Double {
        switch self {
        case .srgb:
            return SRGBCurve.decode(value)
        case .power(let exponent):
            return Math.power(value, exponent)
        case .perceptualQuantizer:
            let root = Math.power(value, 32 / 2523)
            let ratio = max(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)
            return Math.power(ratio, 8192 / 1305)
        case .hybridLogGamma:
            return value <= 0.5
                ? value * value / 3
                : (Math.exponential((value - 0.559_910_73) / 0.178_832_77) + 0.284_668_92) / 12
        }
    }
}
