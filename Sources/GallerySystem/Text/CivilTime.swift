#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// Gregorian calendar conversions, through the C library.
package enum CivilTime {
    /// Seconds since 1970, on a clock that knows no time zone. Nil if there is no such day or time.
    package static func seconds(year: Int, month: Int, day: Int, hour: Int, minute: Int, second: Int) -> Int?
    {
        var time = tm()
        time.tm_year = Int32(clamping: year - 1900)
        time.tm_mon = Int32(clamping: month - 1)
        time.tm_mday = Int32(clamping: day)
        time.tm_hour = Int32(clamping: hour)
        time.tm_min = Int32(clamping: minute)
        // A leap second is the 60th, which `timegm` would carry into the next minute.
        time.tm_sec = Int32(clamping: second == 60 ? 59 : second)
        let fields: (tm) -> [Int32] = {
            [$0.tm_year, $0.tm_mon, $0.tm_mday, $0.tm_hour, $0.tm_min, $0.tm_sec]
        }
        let given = fields(time)
        // `timegm` turns 31 February into a day in March, so a time that does not exist comes back changed.
        let seconds = timegm(&time)
        return fields(time) == given ? Int(seconds) : nil
    }

    /// Formats seconds since 1970 as text such as 2024-05-01T18:30:00, with no time zone.
    package static func text(seconds: Int) -> String {
        var seconds = time_t(seconds)
        var time = tm()
        // Not `UInt8`: for `char *`, Swift 6.0 would pass the variable's address, not its elements'.
        var text = [CChar](repeating: 0, count: 32)
        gmtime_r(&seconds, &time)
        let length = strftime(&text, text.count, "%Y-%m-%dT%H:%M:%S", &time)
        return String(decoding: text.prefix(length).map(UInt8.init), as: UTF8.self)
    }
}
