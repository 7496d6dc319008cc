import GalleryColor
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

struct PlanTests {
    /// Each step that has a consumer, with the scale of its rows and how many consumers it has.
    private func steps(of bytes: [UInt8], thumbnail side: Int? = nil, exact: Bool = false) throws -> [String]
    {
        var analyzer = GalleryAnalyzer(options: MeasureOptions(include: [.ambient]), exact: exact)
        analyzer.thumbnails = side.map { ThumbnailOptions(sizes: [$0]) }
        let plan = try plan(for: OpenImage(.bytes(bytes), ImageLimits()), analyzer)
        return plan.steps.filter(\.isNeeded).map {
            "\($0.reader) 1/\($0.scale.factor) for \($0.consumers.count + $0.surveyed.count)"
        }
    }

    @Test func aBaselineJPEGsThumbnailsJoinItsSurvey() throws {
        #expect(
            try steps(of: Picture.photo(320, 240).jpeg, thumbnail: 100) == [
                "survey 1/1 for 3", "shrunk(by: 2) 1/2 for 1", "reference 1/1 for 3",
            ])
    }

    @Test func soDoAProgressiveOnes() throws {
        let bytes = JPEGFixture(isProgressive: true).encode(Picture.photo(320, 240))
        #expect(
            try steps(of: bytes, thumbnail: 20) == [
                "survey 1/1 for 3", "shrunk(by: 8) 1/8 for 1", "reference 1/1 for 3",
            ])
    }

    @Test func exactMeasurementsTakeNoSurvey() throws {
        #expect(
            try steps(of: Picture.photo(32, 24).png(), exact: true) == [
                "fast 1/1 for 2", "reference 1/1 for 2",
            ])
    }
}
