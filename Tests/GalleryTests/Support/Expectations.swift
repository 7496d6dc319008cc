import GalleryColor
import GalleryImaging
import Testing

typealias Levels = SIMD3<Double>

func color(_ hex: String) -> SRGBColor { SRGBColor(hex: hex)! }

func distance(_ first: Levels, _ second: Levels) -> Double {
    max((first - second).max(), (second - first).max())
}

func expectColor(
    _ color: SRGBColor?, near expected: Levels, within tolerance: Double = 0.01, _ note: String = "",
    sourceLocation: SourceLocation = #_sourceLocation
) {
    #expect(
        color.map { distance($0.levels, expected) <= tolerance } == true,
        "\(color.map { "\($0.levels)" } ?? "no color") is not within \(tolerance) of \(expected) \(note)",
        sourceLocation: sourceLocation)
}

func analyze(_ bytes: [UInt8], _ options: MeasureOptions = MeasureOptions()) throws -> ImageRecord {
    try GalleryAnalyzer(options: options, exact: true).analyze(bytes: bytes)
}

func expectRefusal(
    _ bytes: [UInt8], _ code: ImageError.Code, saying words: String,
    analyzer: GalleryAnalyzer = GalleryAnalyzer(),
    sourceLocation: SourceLocation = #_sourceLocation
) {
    do {
        let record = try analyzer.analyze(bytes: bytes)
        Issue.record("expected \(code.rawValue), got \(record)", sourceLocation: sourceLocation)
    } catch {
        #expect(error.code == code, "\(error)", sourceLocation: sourceLocation)
        #expect(error.message.contains(words), sourceLocation: sourceLocation)
    }
}
