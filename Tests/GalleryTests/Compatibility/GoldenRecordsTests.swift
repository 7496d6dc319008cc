import Foundation
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// These records say what a formula version gives, and not that it is right, which the other tests do. A cache would
/// keep stale results if they changed within a version.
struct GoldenRecordsTests {
    private static let options: [String] = [
        "--include all --palette 3", "--exact --region edges", "--method dominant",
    ]

    private let golden = packageRoot.appendingPathComponent("Tests/GalleryTests/Compatibility/Golden")

    private func expectGolden(_ folder: Folder, named name: String) throws {
        let records = try Self.options.map { try Run("analyze @ -f jsonl \($0)", in: folder).output }.joined()
        let file = golden.appendingPathComponent("\(name)-\(Measuring.formulaVersion).jsonl")
        let expected = try? String(contentsOf: file, encoding: .utf8)
        #expect(
            records == expected,
            "If this is meant, raise formulaVersion and add \(file.lastPathComponent) with:\n\(records)")
    }

    @Test func resultsChangeOnlyWithTheFormulaVersion() throws {
        let photo = Picture.photo(1600, 1200)
        let folder = try Folder([
            "baseline.jpg": photo.jpeg, "progressive.jpg": JPEGFixture(isProgressive: true).encode(photo),
            "alpha.png": Picture.noise(90, 60, seed: 1, isOpaque: false).png(),
        ])
        try expectGolden(folder, named: "formula")
    }

    /// These files are kept, since each version of an encoder writes other bytes. Every decoder gives the same pixels.
    @Test(.needs(.webP, .de265, .avif, .jpegXL, .gif, .tiff)) func soDoThoseOfTheOtherFormats() throws {
        let folder = try Folder()
        let pictures = golden.appendingPathComponent("pictures")
        for name in try FileManager.default.contentsOfDirectory(atPath: pictures.path) {
            try folder.write(name, Data(contentsOf: pictures.appendingPathComponent(name)))
        }
        try expectGolden(folder, named: "formats")
    }
}
