import GalleryColor
import GalleryImaging

/// The options that say which thumbnails to make of a picture, and how.
package enum ThumbnailingOptions {
    private static let mostSizes: Int = 32
    private static let mostFormats: Int = 8
    private static let qualities: ClosedRange<Int> = 1...100
    private static let known: [Thumbnail.Format] = ImageEncoder.all.map(\.format)
    private static let formatNames: [String] = known.map(\.rawValue)

    package static let sizes = Option<[ThumbnailOptions.Size]>.text(
        "thumbnails", "SIZES",
        expecting: """
            up to \(mostSizes) sizes such as 1600 (the longer side), 800w, 600h or 256x256, with commas between them \
            and each number from 1 to \(ThumbnailOptions.sizeRange.upperBound)
            """,
        help: """
            Also make these thumbnails, from the same decode: N is a longer side, Nw a width, Nh a height, and WxH a \
            box to crop to. Nothing is enlarged.
            """
    ) { list($0, atMost: mostSizes, item: ThumbnailOptions.Size.init) }
    package static let folder = Option.file(
        "thumbnail-folder",
        help: "The folder to write the thumbnails into. Those that are there already are not made again.")
    package static let formats = Option<[ThumbnailOptions.Output]>.text(
        "thumbnail-format", "LIST",
        expecting: """
            up to \(mostFormats) of \(formatNames.joined(separator: ", ")), each with an optional quality from 1 to 100, \
            such as webp,jpeg:85
            """,
        help: """
            Write each size in these formats, such as avif,webp,jpeg:85 (default: jpeg, which is png where there is \
            transparency).
            """
    ) { list($0, atMost: mostFormats, item: output) }
    /// `--thumbnail-format` for `preview`. It takes one format, since a page shows each picture in only one.
    package static let pageFormat = Option<Thumbnail.Format>.choice(
        "thumbnail-format", "FORMAT", among: formatNames,
        help:
            "The format of the thumbnails (default: jpeg; with transparency, webp in a site and png in a file).",
        parse: format)
    package static let quality = Option.count(
        "quality", in: qualities,
        help: "The quality of the thumbnails (default: to match JPEG's 80, or its 86 in a single HTML file).")
    package static let gamut = Option<ThumbnailOptions.Gamut>.choice(
        "gamut", "GAMUT",
        help: "With p3, the thumbnails of a picture that is wider than sRGB keep its colors (default: srgb).")
    fileprivate static let focus = Option<SIMD2<Double>>.text(
        "focus", "X,Y", expecting: "two fractions from 0 to 1, such as 0.5,0.3",
        help: "The point that a crop keeps nearest to its middle, from the top left (default: 0.5,0.5)."
    ) { text in
        guard let point = list(text, atMost: 2, item: { Double(decimal: $0) }), point.count == 2 else {
            return nil
        }
        return point.allSatisfy((0...1).contains) ? SIMD2(point) : nil
    }
    fileprivate static let backdrop = Option<SRGBColor>.text(
        "thumbnail-backdrop", "COLOR", expecting: MeasuringOptions.backdrop.expectation,
        help: "Composite the thumbnails' transparency over this color, so that jpeg is always a JPEG."
    ) { MeasuringOptions.backdrop.parse(Argument($0)) }
    fileprivate static let keepCredits = Option.flag(
        "keep-credits", help: "Keep the creator, copyright, credit and license in the thumbnails.")

    package static let forPages: [any AnyOption] = [pageFormat, quality, gamut]
    package static let all: [any AnyOption] = [
        sizes, folder, formats, quality, focus, backdrop, keepCredits, gamut,
    ]

    private static func list<Item>(_ text: String, atMost most: Int, item: (String) -> Item?) -> [Item]? {
        let words = text.split(separator: ",", omittingEmptySubsequences: false)
        let items = words.compactMap { item($0.trimmed) }
        return items.count == words.count && items.count <= most ? items : nil
    }

    @Sendable private static func format(named name: String) -> Thumbnail.Format? {
        known.first { $0.rawValue == name || $0.fileExtension == name }
    }

    private static func output(_ text: String) -> ThumbnailOptions.Output? {
        let parts = text.lowercased().split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        guard let format = format(named: parts[0].trimmed) else { return nil }
        guard parts.count == 2 else { return ThumbnailOptions.Output(format) }
        guard let quality = Int(parts[1].trimmed), qualities.contains(quality) else { return nil }
        return ThumbnailOptions.Output(format, quality: quality)
    }
}

extension Invocation {
    /// Sets up an analyzer to add the thumbnails and the metadata that were asked for.
    package func addRecordOptions(to analyzer: inout GalleryAnalyzer) throws(UsageError) {
        analyzer.includesMetadata = has(RecordOptions.metadata)
        guard let sizes = self[ThumbnailingOptions.sizes] else {
            guard let stray = ThumbnailingOptions.all.first(where: has) else { return }
            throw UsageError("--\(stray.form.name) goes with --thumbnails")
        }
        var options = ThumbnailOptions(
            sizes: sizes, formats: self[ThumbnailingOptions.formats] ?? [.jpeg],
            quality: self[ThumbnailingOptions.quality], gamut: self[ThumbnailingOptions.gamut] ?? .srgb)
        if let focus = self[ThumbnailingOptions.focus] { options.focus = focus }
        options.backdrop = self[ThumbnailingOptions.backdrop]
        options.keepsCredits = has(ThumbnailingOptions.keepCredits)
        analyzer.thumbnails = options
        analyzer.thumbnailFolder = self[ThumbnailingOptions.folder]
    }
}
