import GalleryCodecs
import GalleryColor
import GalleryImaging

/// Which thumbnails a site makes of each picture.
///
/// A phone's first view (the page, and one picture or one screen of rows) stays under 500 KB. Thumbnails give
/// up quality for that, unless a quality was asked for.
struct SiteSizes: Sendable {
    private static let narrowerWidths: [Int] = [480, 860, 1400, 2200]
    /// A narrower thumbnail is made only if it is under this share of the next one's width.
    private static let leastSaving: Double = 0.85
    /// In pixels: the width that serves phones up to 430 points wide, and the height for an album's rows.
    private static let phoneWidth: Int = 860
    private static let rowHeight: Int = 320
    /// Byte limits: for a thumbnail at a phone's width, and for each pixel of a thumbnail in a row.
    private static let phoneBytes: Int = 340_000
    private static let bytesARowPixel: Double = 0.18
    /// Extra bytes allowed for a file's coding tables, color profile and credits.
    private static let headerBytes: Int = 2000
    /// Services want a link preview of about this many pixels on its longer side. Some drop one of 300 KB.
    private static let previewSide: Int = 1100
    private static let previewBytes: Int = 290_000
    /// The widths of a cover's crops: for half of a phone's width, and for a third of a desktop's.
    private static let coverWidths: [Int] = [432, 960]
    /// The point that a cover's crop centers on. A tall photo most often has its subject above the middle.
    private static let coverFocus: SIMD2<Double> = [0.5, 0.42]
    /// The aspect ratio of a camera's photo. A panorama gets as many pixels as such a photo does.
    private static let usualRatio: Double = 1.5

    private let longerSide: Int?
    private var encoding = ThumbnailSpec.Encoding()
    private let hasBudget: Bool
    private let hasRows: Bool
    let hasLinkPreviews: Bool

    init(_ settings: PictureSettings, hasRows: Bool, hasLinkPreviews: Bool) {
        longerSide = settings.longerSide
        hasBudget = settings.quality == nil
        self.hasRows = hasRows
        self.hasLinkPreviews = hasLinkPreviews
        encoding.isCompact = true
        encoding.keepsCredits = true
        settings.apply(to: &encoding)
        if settings.format == nil { encoding.transparentFormat = .webP }
    }

    /// Fingerprint of everything that decides the thumbnails, besides the picture. The ledger keeps it.
    func fingerprint(credits: Credits) -> String {
        let budget = hasBudget ? Self.phoneBytes : 0
        let rows = hasRows ? Self.rowHeight : 0
        let previews = hasLinkPreviews ? Self.previewBytes : 0
        let formats = "\(encoding.key) \(encoding.transparentFormat.rawValue)"
        let text = "\(formats) \(budget) \(rows) \(previews) \(longerSide ?? 0) \(credits.key)"
        return Fingerprint(text.utf8).text
    }

    /// The thumbnails for `srcset`, narrowest first, then any link preview. The first has the placeholder.
    func specs(for header: ImageHeader) -> [ThumbnailSpec] {
        let largest = ThumbnailSpec(
            .longerSide(longerSide ?? Self.defaultSide(for: header)), encoding: encoding)
        let widest = largest.uncroppedSize(for: header).x
        let narrower = sizes(for: header).filter {
            Self.isWorthMaking(Self.width(of: $0, for: header), beside: widest)
        }
        var specs = narrower.map { ThumbnailSpec($0, encoding: encoding) } + [largest]
        for index in specs.indices {
            specs[index].encoding.mostBytes = mostBytes(at: specs[index].uncroppedSize(for: header))
        }
        if hasLinkPreviews { specs.append(linkPreview(among: specs, for: header)) }
        specs[0].includesPlaceholder = true
        return specs
    }

    /// The crops of a cover. Most need none, since the browser can crop the thumbnail that was made for rows.
    func coverSpecs(for picture: PublishedPicture) -> [ThumbnailSpec] {
        let smallest = picture.files[0]
        let filledWidth = min(Double(smallest.width), Double(smallest.height) * GalleryPage.Cover.ratio)
        let isSharp = filledWidth >= Self.leastSaving * Double(Self.coverWidths[0])
        guard !isSharp, picture.files.count > 1, !picture.isCutout else { return [] }
        return Self.coverWidths.map { wanted in
            let width = min(wanted, longerSide ?? .max)
            let size = SIMD2(width, Int(Double(width) / GalleryPage.Cover.ratio))
            var spec = ThumbnailSpec(
                .box(width: size.x, height: size.y), focus: Self.coverFocus, encoding: encoding)
            spec.encoding.mostBytes = mostBytes(at: size)
            return spec
        }
    }

    /// The JPEG for link previews. If it comes out the same as one of `specs`, it costs nothing.
    private func linkPreview(among specs: [ThumbnailSpec], for header: ImageHeader) -> ThumbnailSpec {
        var spec =
            specs.first { $0.uncroppedSize(for: header).max() >= Self.previewSide }
            ?? specs[specs.count - 1]
        spec.encoding.format = .jpeg
        spec.encoding.backdrop = .white
        spec.encoding.quality = nil
        spec.encoding.mostBytes = Self.previewBytes
        spec.encoding.isStrict = true
        return spec
    }

    /// The default longer side. A panorama gets more, or it would have too little height to zoom into.
    private static func defaultSide(for header: ImageHeader) -> Int {
        let usual = ThumbnailSpec.defaultShownSide
        let longest = ThumbnailSpec.shownSides.upperBound
        let size = SIMD2<Double>(ThumbnailSpec(.longerSide(longest)).uncroppedSize(for: header))
        let ratio = size.max() / size.min()
        guard ratio >= PageFigure.Image.panoramaRatio else { return usual }
        return min(Int(Double(usual) * (ratio / usualRatio).squareRoot()), longest)
    }

    private func sizes(for header: ImageHeader) -> [ThumbnailOptions.Size] {
        guard hasRows else { return Self.narrowerWidths.map { .width($0) } }
        // A panorama has a row to itself, and that is only as wide as the screen.
        let isPanorama = Self.width(of: .height(Self.rowHeight), for: header) > Self.phoneWidth
        let inRow: ThumbnailOptions.Size = isPanorama ? .width(Self.phoneWidth) : .height(Self.rowHeight)
        let wider = Self.narrowerWidths.filter {
            Self.isWorthMaking(Self.width(of: inRow, for: header), beside: $0)
        }
        return [inRow] + wider.map { .width($0) }
    }

    private static func width(of size: ThumbnailOptions.Size, for header: ImageHeader) -> Int {
        ThumbnailSpec(size).uncroppedSize(for: header).x
    }

    private static func isWorthMaking(_ width: Int, beside wider: Int) -> Bool {
        Double(width) < leastSaving * Double(wider)
    }

    private func mostBytes(at size: SIMD2<Int>) -> Int {
        guard hasBudget, Self.leastSaving * Double(size.x) <= Double(Self.phoneWidth) else { return .max }
        let isForRows = hasRows && Self.leastSaving * Double(size.y) <= Double(Self.rowHeight)
        return isForRows
            ? Int(Self.bytesARowPixel * Double(size.x * size.y)) + Self.headerBytes : Self.phoneBytes
    }
}
