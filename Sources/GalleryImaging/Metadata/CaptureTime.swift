import GalleryColor

/// When a picture was taken, on the camera's own clock.
package struct CaptureTime: Sendable, CustomStringConvertible {
    /// A camera whose clock was never set writes zeros or spaces.
    private static let ranges: [ClosedRange<Int>] = [1...9999, 1...12, 1...31, 0...23, 0...59, 0...60]
    /// Where each number stands, both in Exif's "2024:05:01 18:30:00" and in XMP's "2024-05-01T18:30:00".
    private static let places: [Range<Int>] = [0..<4, 5..<7, 8..<10, 11..<13, 14..<16, 17..<19]

    /// Such as 2024-05-01T18:30:00, or only the date where the file has no more.
    package let local: String
    /// Such as +02:00.
    package var offset: String?
    /// The digits of a second's fraction, which tell the frames of a burst apart.
    package var fraction: String = ""

    package var description: String { local + (offset ?? "") }

    package init?(_ text: String) {
        let bytes = Array(text.utf8)
        var numbers: [String] = []
        for (place, range) in zip(Self.places, Self.ranges) {
            guard place.upperBound <= bytes.count, numbers.count < 5 || bytes[16] == UInt8(ascii: ":") else {
                break
            }
            let digits = String(decoding: bytes[place], as: UTF8.self)
            guard digits.allSatisfy(\.isNumber), let number = Int(digits), range.contains(number) else {
                return nil
            }
            numbers.append(digits)
        }
        guard numbers.count >= 3 else { return nil }
        let date = numbers[..<3].joined(separator: "-")
        guard numbers.count >= 5 else {
            local = date
            return
        }
        local = date + "T" + (numbers[3...] + ["00"]).prefix(3).joined(separator: ":")
        offset = text.hasSuffix("Z") ? "+00:00" : Self.offset(String(text.suffix(6)))
    }

    /// Seconds since the year 0 in UTC, if the offset is known.
    package var instant: Int? {
        let numbers = (local + (offset ?? "")).split { !$0.isNumber }.compactMap { Int($0) }
        guard let offset, numbers.count == 8 else { return nil }
        // With a year that starts in March, the leap day comes last.
        let year = numbers[0] - (numbers[1] < 3 ? 1 : 0)
        let days =
            365 * year + year / 4 - year / 100 + year / 400 + (153 * ((numbers[1] + 9) % 12) + 2) / 5
            + numbers[2]
        let ahead = (60 * numbers[6] + numbers[7]) * (offset.hasPrefix("-") ? -1 : 1)
        return ((24 * days + numbers[3]) * 60 + numbers[4] - ahead) * 60 + numbers[5]
    }

    /// The text, if it is an offset from UTC.
    static func offset(_ text: String) -> String? {
        let shape = text.escaped { ("0"..."9").contains($0) ? "0" : nil }
        return shape == "+00:00" || shape == "-00:00" ? text : nil
    }
}
