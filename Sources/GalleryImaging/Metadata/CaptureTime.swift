import GalleryColor
import GallerySystem

/// When a picture was taken, on the camera's own clock.
package struct CaptureTime: Sendable, CustomStringConvertible {
    /// The local time, such as 2024-05-01T18:30:00, or only the date, month or year if the file has no more.
    package let local: String
    /// The offset from UTC, such as +02:00.
    package var offset: String?
    /// The digits of a second's fraction, which tell the frames of a burst apart.
    package var fraction: String = ""
    /// Seconds since 1970 on the camera's clock. Nil if there is no time of day.
    private let seconds: Int?

    package var description: String { local + (offset ?? "") }

    /// Nil for a day that does not exist, such as the zeros or spaces of a camera whose clock was never set.
    package init?(_ text: String) {
        let written = WrittenTime(text)
        // Exif and IPTC have zeros for a month or a day that is unknown.
        let date = Array(written.date.prefix { $0 > 0 })
        // darktable has the year 1 for no date.
        guard date.first ?? 0 > 1, Self.seconds(date: date, time: [0, 0, 0]) != nil else { return nil }

        var time = date.count == 3 ? written.time : nil
        // Android has written 24 for the first hour of the same day.
        if time?[0] == 24 { time?[0] = 0 }
        seconds = time.flatMap { Self.seconds(date: date, time: $0) }
        let day = ([Self.digits(date[0], count: 4)] + date.dropFirst().map { Self.digits($0) }).joined(
            separator: "-")
        guard let time, seconds != nil else {
            local = day
            return
        }
        local = day + "T" + time.map { Self.digits($0) }.joined(separator: ":")
        offset = written.minutesAhead.map { minutes in
            (minutes < 0 ? "-" : "+") + Self.digits(abs(minutes) / 60) + ":" + Self.digits(abs(minutes) % 60)
        }
    }

    /// Seconds since 1970 in UTC, if the time of day and the offset are known.
    package var instant: Int? {
        guard let seconds, let offset, let hours = Int(offset.dropFirst().prefix(2)),
            let minutes = Int(offset.suffix(2))
        else { return nil }
        let ahead = 60 * (60 * hours + minutes)
        return offset.hasPrefix("-") ? seconds + ahead : seconds - ahead
    }

    private static func seconds(date: [Int], time: [Int]) -> Int? {
        let day = date + [1, 1]
        return CivilTime.seconds(
            year: day[0], month: day[1], day: day[2], hour: time[0], minute: time[1], second: time[2])
    }

    private static func digits(_ number: Int, count: Int = 2) -> String {
        String(("000" + String(number)).suffix(count))
    }
}
