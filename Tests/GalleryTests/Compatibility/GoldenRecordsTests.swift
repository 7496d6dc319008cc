import Foundation
import Testing

@testable import GalleryImaging

/// These records say what a formula version gives, and not that it is right, which the other tests do. A cache would
/// keep stale results if they changed within a version.
struct GoldenRecordsTests {
    private static let options: [String] = [
        "--include all --palette 3", "--exact --region edges", "--method dominant",
    ]

    @Test func resultsChangeOnlyWithTheFormulaVersion() throws {
        let photo = Picture.photo(1600, 1200)
        let folder = try Folder([
            "baseline.jpg": photo.jpeg, "progressive.jpg": JPEGFixture(isProgressive: true).encode(photo),
            "alpha.png": Picture.noise(90, 60, seed: 1, isOpaque: false).png(),
        ])
        let records = try Self.options.map { try Run("analyze @ -f jsonl \($0)", in: folder).output }.joined()
        let file = "Tests/GalleryTests/Compatibility/Golden/formula-\(ImageAnalyzer.formulaVersion).jsonl"
        let golden = try? String(contentsOf: packageRoot.appendingPathComponent(file), encoding: .utf8)
        #expect(
            records == golden, "If this is meant, raise formulaVersion and add its file with:\n\(records)")
    }
}
