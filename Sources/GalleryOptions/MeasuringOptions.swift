import GalleryCodecs
import GalleryColor
import GalleryImaging

/// The options that say how images are found and measured, which every command that reads images shares.
package enum MeasuringOptions {
    package static let recursive = Option.flag("recursive", letter: "r", help: "Look in subfolders too.")
    package static let method = Option<ColorMethod>.choice(
        "method", "METHOD", help: "How pixels become one color (default: mean).")
    package static let exact = Option.flag(
        "exact", help: "Read every pixel, instead of estimating to within a level.")
    package static let useThumbnails = Option.flag(
        "use-thumbnails",
        help: "Measure a HEIC by its embedded preview where that agrees with it, to within 3 levels.")
    package static let region = Option<ImageRegion>.text(
        "region", "REGION",
        expecting: "top, bottom, left, right, edges, or X,Y,W,H in fractions that stay within the picture",
        help:
            "Measure only top, bottom, left, right or edges, each a tenth deep, or the rectangle X,Y,W,H in fractions.",
        parse: ImageRegion.init)
    package static let ignore = Option<IgnoredColor>.text(
        "ignore", "COLOR[:N]",
        expecting: "an opaque hex color, and perhaps a tolerance from 0 to 255, such as '#fff:12'",
        help: "Leave out pixels within N levels of this color (default: 8). May be repeated."
    ) { text in
        let parts = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(
            String.init)
        guard let color = opaqueColor(parts[0]) else { return nil }
        return parts.count == 1
            ? IgnoredColor(color) : UInt8(parts[1]).map { IgnoredColor(color, tolerance: Int($0)) }
    }
    package static let backdrop = Option<SRGBColor>.text(
        "backdrop", "COLOR", expecting: "an opaque hex color, such as '#fff'",
        help: "Composite transparent pixels over this color first.",
        parse: opaqueColor)
    package static let palette = Option.count(
        "palette", in: 1...MeasureOptions.largestPalette, help: "Find up to N main colors, with their shares."
    )
    package static let cache = Option.file(
        "cache", help: "Keep results in this file, and measure only what has changed.")
    package static let jobs = Option.count(
        "jobs", letter: "j", in: 1...1024, help: "How many images to read at once (default: one a processor)."
    )
    package static let maxPixels = Option.count(
        "max-pixels", in: 1...Int.max,
        help: "Refuse larger images (default: \(GalleryAnalyzer.defaultMaxPixels)).")

    package static let formats = Option<Set<String>>.text(
        "formats", "LIST",
        expecting: "all, default, or any of " + ImageFormat.all.map(\.id).joined(separator: ", "),
        help:
            "Read only these formats, such as jpeg,png or default,raw or all. "
            + "By default, folders and lists leave out raw, jp2, psd, ico and svg."
    ) { text in
        let groups = text.lowercased().split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
            .map { name in
                ImageFormat.all.filter {
                    [$0.id, "all"].contains(name) || $0.extensions.contains(name)
                        || (name == "default" && $0.isDefault)
                }
            }
        return groups.contains(where: \.isEmpty) ? nil : Set(groups.joined().map(\.id))
    }

    /// The options that change a color, and so cannot apply to colors that were measured earlier.
    package static let affectingColor: [any AnyOption] = [
        method, exact, useThumbnails, region, ignore, backdrop, palette,
    ]
    package static let all: [any AnyOption] =
        [recursive] + affectingColor + [formats, jobs, cache, maxPixels]

    private static func opaqueColor(_ text: String) -> SRGBColor? {
        SRGBColor(hex: text).flatMap { $0.alpha == 1 ? $0 : nil }
    }
}

extension Invocation {
    package var jobs: Int { self[MeasuringOptions.jobs] ?? GalleryAnalyzer.processorCount }

    package var formats: Set<String>? {
        has(MeasuringOptions.formats) ? Set(all(MeasuringOptions.formats).joined()) : nil
    }

    /// An analyzer with no cache yet. The command and the C library each handle a failure to open one.
    package func analyzer(including extras: Set<Extra>) -> GalleryAnalyzer {
        let options = MeasureOptions(
            method: self[MeasuringOptions.method] ?? .mean, region: self[MeasuringOptions.region] ?? .whole,
            ignored: all(MeasuringOptions.ignore), backdrop: self[MeasuringOptions.backdrop],
            paletteSize: self[MeasuringOptions.palette] ?? 0, include: extras)
        var analyzer = GalleryAnalyzer(
            options: options, exact: has(MeasuringOptions.exact),
            maxPixels: self[MeasuringOptions.maxPixels] ?? GalleryAnalyzer.defaultMaxPixels)
        analyzer.usesThumbnails = has(MeasuringOptions.useThumbnails)
        analyzer.acceptedFormats = formats
        return analyzer
    }
}
