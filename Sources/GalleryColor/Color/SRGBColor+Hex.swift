extension SRGBColor {
    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either case. The `#` is optional.
    public init?(hex: String) {
        var number = 0
        var count = 0
        for digit in hex.utf8.dropFirst(hex.utf8.first == UInt8(ascii: "#") ? 1 : 0) {
            guard let value = Hex.value(of: digit), count < 8 else { return nil }
            number = number << 4 | value
            count += 1
        }
        guard [3, 4, 6, 8].contains(count) else { return nil }
        let digitsALevel = count < 6 ? 1 : 2
        let channels = count / digitsALevel
        func level(_ channel: Int) -> Double {
            let largest = 1 << (4 * digitsALevel) - 1
            return Double(
                (number >> (4 * digitsALevel * (channels - 1 - channel)) & largest) * (255 / largest))
        }
        self.init(levels: SIMD3(level(0), level(1), level(2)), alpha: channels == 4 ? level(3) / 255 : 1)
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
        // The 1e-9 makes an exact half round up, even if dividing by 255 left it slightly too small.
        let levels = SIMD4(components, alpha) * 255 + (0.5 + 1e-9)
        return SIMD4(UInt8(levels.x), UInt8(levels.y), UInt8(levels.z), UInt8(levels.w))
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
