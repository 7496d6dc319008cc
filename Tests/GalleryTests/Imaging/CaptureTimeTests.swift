import Foundation
import GalleryImaging
import Testing

struct CaptureTimeTests {
    @Test(arguments: [
        ("2023:02:31 10:00:00", false), ("2023:02:29", false), ("1900:02:29 10:00:00", false),
        ("2024:04:31T10:00", false),
        ("2024:02:29 23:59:60", true), ("2000:02:29", true), ("1969:12:31 23:59:59", true),
        ("1826:06:01", true),
    ])
    func aDayMustExist(text: String, exists: Bool) { #expect((CaptureTime(text) != nil) == exists) }

    @Test func instantsAreFoundationsOwn() {
        var random = SeededRandom(1)
        let formatter = ISO8601DateFormatter()
        for _ in 0..<200 {
            let seconds = random.int(-2_000_000_000...4_000_000_000)
            formatter.timeZone = TimeZone(secondsFromGMT: 1800 * random.int(-24...28))
            let text = formatter.string(from: Date(timeIntervalSince1970: Double(seconds)))
            #expect(CaptureTime(text)?.instant == seconds, "\(text)")
        }
    }

    @Test(arguments: [
        ("2024:05:01 18:30:00", "2024-05-01T18:30:00"),
        ("2024-05-01T18:30:00.25+02:00", "2024-05-01T18:30:00+02:00"),
        ("2024-05-01T18:30-05:00", "2024-05-01T18:30:00-05:00"),
        ("2024-05-01T18:30:00Z", "2024-05-01T18:30:00+00:00"),
        ("2024-05-01", "2024-05-01"), ("0000:00:00 00:00:00", nil), ("    :  :     :  :  ", nil),
        ("2024", "2024"), ("1959-08", "1959-08"), ("19590800 ", "1959-08"),
        ("1959:08:     :  :  ", "1959-08"),
        ("2019:08:   13:50:13", "2019-08"), ("2019:08:21   :  :  ", "2019-08-21"),
        ("2019-08-21+02:00", "2019-08-21"),
        ("2019:08:21 24:50:13", "2019-08-21T00:50:13"), ("2019:08:21 25:61:00", "2019-08-21"),
        ("2019: 8: 1  3: 5: 0", "2019-08-01T03:05:00"), ("2019/08/21 1:50:13 PM", "2019-08-21T13:50:13"),
        ("20190821 135013-0330", "2019-08-21T13:50:13-03:30"), ("20190821135013", "2019-08-21T13:50:13"),
        ("Wed, 21 Aug 2019 13:50:13 EDT", "2019-08-21T13:50:13-04:00"),
        ("Wed Aug 21 13:50:13 2019", "2019-08-21T13:50:13"),
        ("August 1959", "1959-08"), ("01/02/2024", nil), ("08/21/19", nil), ("1566395413", nil), ("123", nil),
        ("Roll 1234", nil), ("mar. 07 mai 2024 18:30:00", nil), ("5. marraskuuta 2024", nil),
        ("0001:01:01 00:00:00.000", nil),
        ("Wed May 1 18:30:00 +0200 2024", "2024-05-01T18:30:00+02:00"),
        ("2024-05-01 06:30:00 p. m.", "2024-05-01"),
        ("Mi 01 Nov 2023 06:30:00 CET", "2023-11-01T06:30:00"),
    ])
    func captureTimes(text: String, expected: String?) { #expect(CaptureTime(text)?.description == expected) }
}
