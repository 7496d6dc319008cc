import Foundation
import GallerySystem
import Testing

@testable import GalleryCodecs
@testable import GalleryImaging

/// The golden records pin what each formula version gives. Other tests check that the results are right.
/// If a record changed within a version, caches would keep stale results.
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

    /// These pictures are checked in, since each version of an encoder writes different bytes.
    /// Every decoder gives the same pixels for them.
    @Test(.needs(.webP, .de265, .avif, .jpegXL, .gif, .tiff)) func soDoThoseOfTheOtherFormats() throws {
        let folder = try Folder()
        let pictures = golden.appendingPathComponent("pictures")
        for name in try FileManager.default.contentsOfDirectory(atPath: pictures.path) {
            try folder.write(name, Data(contentsOf: pictures.appendingPathComponent(name)))
        }
        try expectGolden(folder, named: "formats")
    }
}
