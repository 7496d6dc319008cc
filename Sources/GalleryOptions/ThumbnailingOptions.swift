import GalleryColor
import GalleryImaging

/// The options that say which thumbnails to make of a picture, and how.
package enum ThumbnailingOptions {
    private static let mostSizes: Int = 32
    private static let formats: [Thumbnail.Format] = ImageEncoder.all.map(\.format)

    package static let sizes = Option<[Int]>.text(
        "thumbnails", "N,N,...",
        expecting:
            "up to \(mostSizes) whole numbers from 1 to \(ThumbnailOptions.sizeRange.upperBound), such as 1600,320",
        help:
            "Also make a thumbnail with each of these longer sides, from the same decode. Nothing is enlarged."
    ) { list in
        let sizes = list.split(separator: ",", omittingEmptySubsequences: false).map { Int($0.trimmed) ?? 0 }
        return sizes.count <= mostSizes && sizes.allSatisfy(ThumbnailOptions.sizeRange.contains) ? sizes : nil
    }
    package static let format = Option<Thumbnail.Format>.choice(
        "thumbnail-format", "FORMAT", among: formats.map(\.rawValue),
        help: "The format of the thumbnails (default: jpeg, and png where there is transparency)."
    ) { name in formats.first { $0.rawValue == name || $0.fileExtension == name } }
    package static let quality = Option.count(
        "quality", in: 1...100,
        help:
            "The quality of the thumbnails (default: \(ThumbnailOptions.defaultQuality), and 86 inside a page)."
    )
    package static let gamut = Option<ThumbnailOptions.Gamut>.choice(
        "gamut", "GAMUT",
        help: "With p3, the thumbnails of a picture that is wider than sRGB keep its colors (default: srgb).")

    package static let settings: [any AnyOption] = [format, quality, gamut]
    package static let all: [any AnyOption] = [sizes] + settings
}

extension Invocation {
    /// Has an analyzer add the thumbnails and the metadata that were asked for.
    package func addRecordOptions(to analyzer: inout GalleryAnalyzer) throws(UsageError) {
        analyzer.includesMetadata = has(RecordOptions.metadata)
        guard let sizes = self[ThumbnailingOptions.sizes] else {
            guard let stray = ThumbnailingOptions.settings.first(where: has) else { return }
            throw UsageError("--\(stray.form.name) goes with --thumbnails")
        }
        analyzer.thumbnails = ThumbnailOptions(
            sizes: sizes, format: self[ThumbnailingOptions.format] ?? .jpeg,
            quality: self[ThumbnailingOptions.quality] ?? ThumbnailOptions.defaultQuality,
            gamut: self[ThumbnailingOptions.gamut] ?? .srgb)
    }
}
