/// Wolt's BlurHash: a blurred, opaque picture in about 28 characters. It does not hold the picture's shape.
///
/// ```swift
/// let hash = try BlurHash("LEHV6nWB2yk8pyo0adR*.7kCMdnj")
/// let placeholder = hash.picture(width: 32, height: 24)
/// ```
public struct BlurHash: Hashable, Sendable, CustomStringConvertible {
    private static let alphabet = Array(
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%*+,-.:;=?@[]^_{|}~".utf8)
    /// The first digit encodes from 1 to 9 cosine waves (BlurHash's "components") along each side.
    private static let mostWaves: Int = 9
    /// The second digit encodes the largest amplitude, in units of 1 / `scaleSteps`.
    private static let scaleSteps: Double = 166
    /// An amplitude is stored as the signed square root of its share of the scale, from -9 to 9 ninths.
    private static let reach: Int = 9
    private static let values: Int = 2 * reach + 1
    /// The reference's hash is kept if its error is at most this many times the centered hash's. So small an
    /// excess is lost among the detail that any hash blurs.
    private static let slightExcess: Double = 1.25

    /// Base-83 digits: one for the wave counts, one for the scale, four for the mean, and two for each wave.
    private let digits: [Int]

    /// Reads a hash. Throws if it has a wrong character, length or value.
    public init(_ text: String) throws(HashError) {
        digits = text.utf8.compactMap { Self.alphabet.firstIndex(of: $0) }
        guard digits.count == text.utf8.count else {
            throw HashError(description: "the BlurHash has a character that none may have")
        }
        guard let first = digits.first, first < Self.mostWaves * Self.mostWaves else {
            throw HashError(description: "the BlurHash does not say how many components it has")
        }
        let length = 4 + 2 * counts.across * counts.down
        guard digits.count == length else {
            throw HashError(
                description: "the BlurHash has \(digits.count) characters, but should have \(length)")
        }
        guard number(2..<6) < 1 << 24 else { throw HashError(description: "the BlurHash has no valid color") }
    }

    /// The hash itself.
    public var description: String { String(decoding: digits.map { Self.alphabet[$0] }, as: UTF8.self) }

    /// The picture's mean in linear light, as ``ColorMethod/linear`` finds it. For a background, use
    /// ``averageColor``, since this is lighter than the color that the picture will have.
    public var color: SRGBColor {
        let packed = number(2..<6)
        return SRGBColor(
            levels: SIMD3(Double(packed >> 16), Double((packed >> 8) & 255), Double(packed & 255)))
    }

    /// The blurred picture. Each side is clamped to 1...``SmallPicture/largestSide``.
    public func picture(width: Int = 32, height: Int = 32) -> SmallPicture {
        picture(width: width, height: height, offset: 0)
    }

    /// A 12×12 decode, sampled at pixel centers so that both ends of each side have equal weight.
    var centeredPicture: SmallPicture { picture(width: 12, height: 12, offset: 0.5) }

    private func picture(width: Int, height: Int, offset: Double) -> SmallPicture {
        let counts = counts
        let amplitudes = (0..<counts.down).map { down in
            (0..<counts.across).map { SIMD4(amplitude(at: down * counts.across + $0), 0) }
        }
        let width = SmallPicture.side(width)
        let height = SmallPicture.side(height)
        let waves = CosineWaves(width: width, height: height, counts: counts, offset: offset)
        return SmallPicture(width: width, height: height) { x, y in
            let light = waves.value(x: x, y: y, amplitudes: amplitudes)
            return SIMD4(SRGBCurve.encode(SIMD3(light.x, light.y, light.z)), 1) * 255
        }
    }

    /// The reference encoder samples each wave at a pixel's edge, which causes an error of about one row's
    /// share. That is slight in a whole picture, but may not be in the few rows of a thin sketch. Where it
    /// shows, the waves are sampled at pixel centers instead.
    init(of sketch: Sketch) {
        let picture = sketch.flattened
        self.init(of: picture, offset: 0)
        guard sketch.isThin else { return }
        let centered = BlurHash(of: picture, offset: 0.5)
        let isThinnest = sketch.shape != (picture.width, picture.height)
        if isThinnest || error(against: picture) > centered.error(against: picture) * Self.slightExcess {
            self = centered
        }
    }

    /// The mean difference of the blurred picture from an opaque one, in levels.
    private func error(against original: SmallPicture) -> Double {
        let blurred = picture(width: original.width, height: original.height, offset: 0.5)
        let sum = zip(blurred.bytes, original.bytes).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
        return Double(sum) / Double(3 * original.width * original.height)
    }

    /// Encodes twelve components, which every service accepts. Mastodon drops a hash with over five a side.
    private init(of picture: SmallPicture, offset: Double) {
        let counts = picture.height > picture.width ? (across: 3, down: 4) : (across: 4, down: 3)

        let waves = CosineWaves(
            width: picture.width, height: picture.height, counts: counts, offset: offset)
        let light = SRGBCurve.lightOfLevel
        let bytes = picture.bytes
        let means = waves.amplitudes { x, y in
            let first = 4 * (y * picture.width + x)
            return SIMD4(
                light[Int(bytes[first])], light[Int(bytes[first + 1])], light[Int(bytes[first + 2])], 0)
        }.joined().map { SIMD3($0.x, $0.y, $0.z) }
        let amplitudes = means.dropFirst().map { 2 * $0 }
        let largest = amplitudes.reduce(0) { max($0, $1.max(), -$1.min()) }
        let scaleDigit = Int((largest * Self.scaleSteps - 0.5).clamped(to: 0...82))
        let scale = Double(scaleDigit + 1) / Self.scaleSteps

        let mean = SRGBColor(components: SRGBCurve.encode(means[0])).bytes
        var digits = [counts.across - 1 + Self.mostWaves * (counts.down - 1), scaleDigit]
        digits += Self.digits(of: Int(mean.x) << 16 | Int(mean.y) << 8 | Int(mean.z), count: 4)
        for amplitude in amplitudes {
            let packed = (0..<3).reduce(0) { $0 * Self.values + Self.quantized(amplitude[$1] / scale) }
            digits += Self.digits(of: packed, count: 2)
        }
        self.digits = digits
    }

    private var counts: (across: Int, down: Int) {
        (digits[0] % Self.mostWaves + 1, digits[0] / Self.mostWaves + 1)
    }

    private func number(_ places: Range<Int>) -> Int {
        digits[places].reduce(0) { $0 * Self.alphabet.count + $1 }
    }

    private func amplitude(at index: Int) -> SIMD3<Double> {
        guard index > 0 else { return SRGBCurve.decode(color.components) }
        let packed = number(4 + 2 * index..<6 + 2 * index)
        let steps = [
            packed / Self.values / Self.values, packed / Self.values % Self.values, packed % Self.values,
        ]
        let roots = steps.map { Double($0 - Self.reach) / Double(Self.reach) }
        return SIMD3(roots.map { $0 * abs($0) }) * Double(digits[1] + 1) / Self.scaleSteps
    }

    private static func quantized(_ share: Double) -> Int {
        let root = Double(signOf: share, magnitudeOf: abs(share).squareRoot())
        return Int(((root + 1) * Double(reach) + 0.5).clamped(to: 0...Double(values - 1)))
    }

    private static func digits(of number: Int, count: Int) -> [Int] {
        count == 0 ? [] : digits(of: number / alphabet.count, count: count - 1) + [number % alphabet.count]
    }
}

extension ExtraDefinition {
    static let blurHash = ExtraDefinition(
        style: .text, source: .sketch { .text(BlurHash(of: $0).description) },
        accepts: { (try? BlurHash($0.asText())) != nil })
}

extension MeasuredImage {
    /// The whole picture's BlurHash, with transparency composited over the backdrop or the mean color.
    public var blurHash: BlurHash? { extras.text(.blurHash).flatMap { try? BlurHash($0) } }
}
