extension SRGBColor {
    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either case. The `#` is optional.
    public init?(hex: String) {
        var digits = Array(hex.utf8.dropFirst(hex.utf8.first == UInt8(ascii: "#") ? 1 : 0))
        if digits.count == 3 || digits.count == 4 { digits = digits.flatMap { [$0, $0] } }
        guard digits.count == 6 || digits.count == 8, let bytes = Hex.bytes(digits) else { return nil }
        let alpha = bytes.count == 4 ? Double(bytes[3]) / 255 : 1
        self.init(levels: SIMD3(Double(bytes[0]), Double(bytes[1]), Double(bytes[2])), alpha: alpha)
    }

    /// The color as lower-case `#rrggbb`, or `#rrggbbaa` when it is not opaque.
    public var hex: String {
        let red = bytes.x
        let green = bytes.y
        let blue = bytes.z
        let alpha = bytes.w
        return "#" + Hex.text(alpha == 255 ? [red, green, blue] : [red, green, blue, alpha])
    }

    /// Red, green, blue and alpha, rounded to 8 bits.
    package var bytes: SIMD4<UInt8> {
        // The nudge makes an exact half round up even when dividing by 255 left it a hair short.
        SIMD4<UInt8>(SIMD4(components, alpha) * 255 + (0.5 + 1e-9), rounding: .down)
    }
}

extension SRGBColor: CustomStringConvertible {
    /// The same text as ``hex``.
    public var description: String { hex }
}

extension SRGBColor: Codable {
    /// Decodes a hex string.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        let text = try container.decode(String.self)
        guard let color = SRGBColor(hex: text.trimmed) else {
            throw DecodingError.dataCorruptedError(
                in: container, debugDescription: "'\(text)' is not a hex color")
        }
        self = color
    }

    /// Encodes the color as its ``hex`` string.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(hex)
    }
}
