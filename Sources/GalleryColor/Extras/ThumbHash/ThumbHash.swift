/// Evan Wallace's ThumbHash: a blurred picture, with its shape and its transparency, in about 25 bytes.
///
/// ```swift
/// let hash = try ThumbHash(base64: "1QcSHQRnh493V4dIh4eXh1h4kJUI")
/// let placeholder = hash.picture()
/// let background = hash.color
/// ```
public struct ThumbHash: Hashable, Sendable, CustomStringConvertible {
    /// The hash itself.
    public let bytes: [UInt8]

    fileprivate init(encoding picture: SmallPicture) { bytes = ThumbHashEncoder(picture).bytes }

    private var header: ThumbHashHeader { ThumbHashHeader(bytes: bytes) }

    /// Reads a hash. Throws if its length is not the one that its header calls for.
    public init(bytes: some Sequence<UInt8>) throws(HashError) {
        self.bytes = Array(bytes)
        guard header.shortCount > 0 else { throw HashError(description: "the ThumbHash has no shape") }
        guard self.bytes.count == header.hashSize else {
            throw HashError(
                description: "the ThumbHash has \(self.bytes.count) bytes, but should have \(header.hashSize)"
            )
        }
    }

    /// Reads a hash in base64, with or without padding.
    public init(base64 text: String) throws(HashError) {
        guard let bytes = Base64.bytes(text) else {
            throw HashError(description: "the ThumbHash is not base64")
        }
        try self.init(bytes: bytes)
    }

    /// The hash in padded base64.
    public var description: String { Base64.text(bytes) }

    /// The picture's mean color, to within a few levels. It is opaque, as a record's color is.
    public var color: SRGBColor { SRGBColor(components: Self.rgb(header.means)) }

    /// The picture's width over its height, roughly.
    public var aspectRatio: Double { Double(header.counts.across) / Double(header.counts.down) }

    /// The blurred picture, in its own shape. The side is clamped to 1...``SmallPicture/largestSide``.
    public func picture(longerSide: Int = 32) -> SmallPicture {
        let header = header
        let longer = Double(SmallPicture.side(longerSide))
        let width = SmallPicture.side(Int((longer * min(aspectRatio, 1)).rounded()))
        let height = SmallPicture.side(Int((longer / max(aspectRatio, 1)).rounded()))
        let size = ThumbHashHeader.mostWaves
        var amplitudes = Array(repeating: [SIMD4<Double>](repeating: .zero, count: size), count: size)
        amplitudes[0][0] = header.means
        // Decoders boost the two color channels, to make up for the saturation that quantization loses.
        let gains = 2 * header.scales * SIMD4(1, 1.25, 1.25, 1)
        for (index, term) in header.terms.enumerated() {
            let digit = (bytes[header.size + index / 2] >> (4 * (index % 2))) & 15
            amplitudes[term.down][term.across][term.channel] = (Double(digit) / 7.5 - 1) * gains[term.channel]
        }
        let waves = CosineWaves(width: width, height: height, counts: (size, size), offset: 0.5)
        return SmallPicture(width: width, height: height) { x, y in
            let value = waves.value(x: x, y: y, amplitudes: amplitudes)
            return SIMD4(Self.rgb(value), value.w) * 255
        }
    }

    /// The channels are brightness, yellow against blue, red against green, and alpha.
    private static func rgb(_ channels: SIMD4<Double>) -> SIMD3<Double> {
        let blue = channels.x - 2 * channels.y / 3
        let red = (3 * channels.x - blue + channels.z) / 2
        return SIMD3(red, red - channels.z, blue)
    }
}

extension ExtraDefinition {
    static let thumbHash = ExtraDefinition(
        style: .text,
        source: .sketch { .text(ThumbHash(encoding: $0.picture).description) },
        accepts: { (try? ThumbHash(base64: $0.asText())) != nil })
}

extension MeasuredImage {
    /// The whole picture's ThumbHash.
    public var thumbHash: ThumbHash? { extras.text(.thumbHash).flatMap { try? ThumbHash(base64: $0) } }
}
