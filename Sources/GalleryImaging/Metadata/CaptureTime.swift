import GalleryColor
import GallerySystem

/// When a picture was taken, on the camera's own clock.
package struct CaptureTime: Sendable, CustomStringConvertible {
    /// Where each number stands, both in Exif's "2024:05:01 18:30:00" and in XMP's "2024-05-01T18:30:00".
    private static let places: [Range<Int>] = [0..<4, 5..<7, 8..<10, 11..<13, 14..<16, 17..<19]

    /// Such as 2024-05-01T18:30:00, or only the date where the file has no more.
    package let local: String
    /// Such as +02:00.
    package var offset: String?
    /// The digits of a second's fraction, which tell the frames of a burst apart.
    package var fraction: String = ""
    /// Since 1970 on that clock. Nil if there is only a date.
    private let seconds: Int?

    package var description: String { local + (offset ?? "") }

    /// Nil for a time that does not exist, such as the zeros or spaces of a camera whose clock was never set.
    package init?(_ text: String) {
        let bytes = Array(text.utf8)
        // A time may end in minutes, and an offset may follow those.
        let hasSeconds = bytes.count > 16 && bytes[16] == UInt8(ascii: ":")
        let present = Self.places.dropLast(hasSeconds ? 0 : 1).filter { $0.upperBound <= bytes.count }
        let digits = present.map { String(decoding: bytes[$0], as: UTF8.self) }
        guard digits.count >= 3, digits.joined().utf8.allSatisfy("0123456789".utf8.contains) else {
            return nil
        }

        let parts = (digits + ["00", "00", "00"]).prefix(Self.places.count)
        let numbers = parts.compactMap { Int($0) }
        let found = CivilTime.seconds(
            year: numbers[0], month: numbers[1], day: numbers[2], hour: numbers[3], minute: numbers[4],
            second: numbers[5])
        guard let found, numbers[0] > 0 else { return nil }

        let hasTime = digits.count >= 5
        local = parts[..<3].joined(separator: "-") + (hasTime ? "T" + parts[3...].joined(separator: ":") : "")
        seconds = hasTime ? found : nil
        if hasTime { offset = text.hasSuffix("Z") ? "+00:00" : Self.offset(String(text.suffix(6))) }
    }

    /// Seconds since 1970 in UTC, if the time of day and the offset are known.
    package var instant: Int? {
        guard let seconds, let offset, let hours = Int(offset.dropFirst().prefix(2)),
            let minutes = Int(offset.suffix(2))
        else { return nil }
        let ahead = 60 * (60 * hours + minutes)
        return offset.hasPrefix("-") ? seconds + ahead : seconds - ahead
    }

    /// The text, if it is an offset from UTC.
    static func offset(_ text: String) -> String? {
        let shape = text.escaped { ("0"..."9").contains($0) ? "0" : nil }
        return shape == "+00:00" || shape == "-00:00" ? text : nil
    }
}
