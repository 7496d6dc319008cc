import GalleryColor
import GalleryImaging

/// The options that say how images are found and measured, which every command that reads images shares.
enum MeasuringOptions {
    static let recursive = Option.flag("recursive", letter: "r", help: "Look in subfolders too.")
    static let method = Option<ColorMethod>.choice(
        "method", "METHOD", help: "How pixels become one color (default: mean).")
    static let exact = Option.flag(
        "exact", help: "Read every pixel, instead of estimating to within a level.")
    static let jobs = Option.count(
        "jobs", letter: "j", in: 1...1024, help: "How many images to read at once (default: one a processor)."
    )
    static let maxPixels = Option.count(
        "max-pixels", in: 1...Int.max,
        help: "Refuse larger images (default: \(ImageAnalyzer.defaultMaxPixels)).")

    /// Those that change a color, and so cannot apply to colors that were measured earlier.
    static let affectingColor: [any AnyOption] = [method, exact]
    static let all: [any AnyOption] = [recursive] + affectingColor + [jobs, maxPixels]
}

extension Invocation {
    var jobs: Int { self[MeasuringOptions.jobs] ?? ImageAnalyzer.processorCount }

    func makeAnalyzer(console: Console) throws -> ImageAnalyzer {
        ImageAnalyzer(
            options: MeasureOptions(method: self[MeasuringOptions.method] ?? .mean),
            exact: has(MeasuringOptions.exact),
            maxPixels: self[MeasuringOptions.maxPixels] ?? ImageAnalyzer.defaultMaxPixels)
    }
}
