import GalleryColor
import GalleryImaging

/// The options that say which small copies to make of a picture, and how.
package enum CopyOptions {
    private static let mostSizes: Int = 32
    private static let formats: [Thumbnail.Format] = ImageEncoding.all.map(\.format)

    package static let sizes = Option<[Int]>.text(
        "thumbnails", "N,N,...",
        expecting:
            "up to \(mostSizes) whole numbers from 1 to \(ThumbnailOptions.sizeRange.upperBound), such as 1600,320",
        help: "Also make a copy with each of these longer sides, from the same decode. Nothing is enlarged."
    ) { list in
        let sizes = list.split(separator: ",", omittingEmptySubsequences: false).map { Int($0.trimmed) ?? 0 }
        return sizes.count <= mostSizes && sizes.allSatisfy(ThumbnailOptions.sizeRange.contains) ? sizes : nil
    }
    package static let format = Option<Thumbnail.Format>.choice(
        "thumbnail-format", "FORMAT", among: formats.map(\.rawValue),
        help: "The format of the copies (default: jpeg, and png where there is transparency)."
    ) { name in formats.first { $0.rawValue == name || $0.fileExtension == name } }
    package static let quality = Option.count(
        "quality", in: 1...100,
        help: "The quality of the copies (default: \(ThumbnailOptions.defaultQuality), and 86 inside a page)."
    )
    package static let gamut = Option<ThumbnailOptions.Gamut>.choice(
        "gamut", "GAMUT",
        help: "With p3, the copies of a picture that is wider than sRGB keep its colors (default: srgb).")

    package static let settings: [any AnyOption] = [format, quality, gamut]
    package static let all: [any AnyOption] = [sizes] + settings
}

extension Invocation {
    /// Changes whatever was given about the copies, and leaves the rest.
    package func applyCopySettings(to options: inout ThumbnailOptions) {
        options.format = self[CopyOptions.format] ?? options.format
        options.gamut = self[CopyOptions.gamut] ?? options.gamut
        guard let quality = self[CopyOptions.quality] else { return }
        options.quality = quality
        options.budget = nil
    }

    /// Has an analyzer add the thumbnails and the metadata that were asked for.
    package func addRecordOptions(to analyzer: inout GalleryAnalyzer) throws(UsageError) {
        analyzer.includesMetadata = has(RecordOptions.metadata)
        guard let sizes = self[CopyOptions.sizes] else {
            guard let stray = CopyOptions.settings.first(where: has) else { return }
            throw UsageError("--\(stray.form.name) goes with --thumbnails")
        }
        var options = ThumbnailOptions(sizes: sizes)
        applyCopySettings(to: &options)
        analyzer.thumbnails = options
    }
}
