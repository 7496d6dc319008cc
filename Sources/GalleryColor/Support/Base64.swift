/// Base64 as data URLs use it, without Foundation.
package enum Base64 {
    private static let digits: [UInt8] = Array(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

    private static let valueOfLetter: [UInt8?] = (0...255).map { digits.firstIndex(of: $0).map(UInt8.init) }

    package static func text(_ bytes: [UInt8]) -> String {
        var text: [UInt8] = []
        text.reserveCapacity(bytes.count * 4 / 3 + 4)
        for start in stride(from: 0, to: bytes.count, by: 3) {
            let count = min(bytes.count - start, 3)
            let group = (0..<count).reduce(0) { $0 | Int(bytes[start + $1]) << (16 - 8 * $1) }
            for index in 0..<4 {
                text.append(index <= count ? digits[group >> (18 - 6 * index) & 63] : UInt8(ascii: "="))
            }
        }
        return String(decoding: text, as: UTF8.self)
    }

    /// Decodes base64 with or without padding. Returns nil for any other text.
    package static func bytes(_ text: some StringProtocol) -> [UInt8]? {
        var letters = Array(text.utf8)
        if letters.count.isMultiple(of: 4) {
            for _ in 0..<2 where letters.last == UInt8(ascii: "=") { letters.removeLast() }
        }
        let values = letters.compactMap { valueOfLetter[Int($0)] }
        guard values.count == letters.count, values.count % 4 != 1 else { return nil }
        return (0..<values.count * 6 / 8).map { index in
            let (first, skipped) = (8 * index).quotientAndRemainder(dividingBy: 6)
            let pair = Int(values[first]) << 6 | Int(values[first + 1])
            return UInt8(truncatingIfNeeded: pair >> (4 - skipped))
        }
    }
}
