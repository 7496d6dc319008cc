import GalleryColor
import GalleryRecords

/// The HTML of one figure: a page of a gallery, which may also be a cell of its rows.
struct FigureMarkup {
    /// On screens of 2.5 or more pixels to the point, a picture is asked for at this share of its width. The
    /// full width would double the transfer, for detail that cannot be seen at arm's length.
    private static let denseScreenShare: Double = 0.66
    /// On a background with less contrast to black than this, a transparent picture's shadow is white.
    private static let darkContrast: Double = 3
    /// How many figures on a site's page get a placeholder. The rest have only a color, to save bytes.
    private static let mostPlaceholders: Int = 60
    /// The least width of the thumbnail that a page shows without script.
    private static let plainWidth: Int = 1200

    let figure: PageFigure
    let page: GalleryPage
    /// The figure's index in the page's records.
    let index: Int
    let background: SRGBColor
    let grid: AmbientGrid?
    /// The figure's cell in the rows, for each size of window.
    let cells: [(name: String, cell: JustifiedRows.Cell)]

    private var record: ImageRecord { page.records[index] }
    private var cover: GalleryPage.Cover? { page.place.covers?[index] }
    private var caption: Caption { Caption(of: figure, record: record, style: page.captions) }

    var html: String {
        var attributes = cover.map { "data-size=\"\($0.size)\"" } ?? "id=\"page-\(index + 1)\""
        attributes += " data-color=\"\(background.hex)\""
        if let grid { attributes += " data-ambient=\"\(grid.colors.map(\.hex).joined(separator: " "))\"" }
        if let link = figure.link, cover == nil { attributes += " data-link=\"\(link)\"" }
        let shares = cells.map {
            ";--\($0.name):\(($0.cell.share * 1e4).rounded(.down) / 1e4);--\($0.name)g:\($0.cell.gaps)"
        }
        attributes += " style=\"--own:\(background.hex);--own-text:\(background.text.hex)\(shares.joined())\""
        return "<figure \(attributes)>\(captionElement)\(content)</figure>\n"
    }

    private var captionElement: String {
        if let cover {
            return
                "<figcaption><a href=\"\(cover.url)\" dir=\"auto\">\(cover.title.forMarkup)</a><span>\(cover.size)</span></figcaption>"
        }
        // A caption that scrolls is a tab stop, but only the current page's caption should be.
        let focus = index == 0 ? "" : " tabindex=\"-1\""
        guard page.captions == .name else {
            return caption.html.map { "<figcaption dir=\"auto\"\(focus)>\($0)</figcaption>" } ?? ""
        }
        let fileName = record.path.name.description
        let hex = record.color?.hex
        let name = fileName == hex ? "" : "<b dir=\"auto\">\(fileName.forMarkup)</b> "
        let ending = record.status == .partial ? " · cut short" : ""
        return "<figcaption\(focus)>\(name)<span>\(hex ?? "no color")\(ending)</span></figcaption>"
    }

    private var content: String {
        switch figure.content {
        case .image(let image): frame(around: image)
        case .note(let text):
            "<p\(page.imprint.englishAttribute)><strong>This picture cannot be shown</strong>\(text.forMarkup)</p>"
        case .blank: ""
        }
    }

    private func url(of file: PageFigure.Image.File) -> String { page.place.wayUp + file.url }

    private func frame(around image: PageFigure.Image) -> String {
        var classes = "frame"
        let ratio = cells.isEmpty ? image.ratio : image.ratio.clamped(to: JustifiedRows.ratios)
        var style = "--ratio:\((cover == nil ? ratio : GalleryPage.Cover.ratio).text(6))"
        if image.isCutout || (record.coverage ?? 1) < 1 {
            classes += " cutout"
            style += background.contrast(with: .black) < Self.darkContrast ? ";--edge:#fff" : ";--edge:#000b"
        } else if let placeholder = image.placeholder ?? record.placeholder,
            figure.link == nil || index < Self.mostPlaceholders
        {
            style += ";--placeholder:url(\(placeholder))"
        }
        if image.ratio >= PageFigure.Image.panoramaRatio { classes += " panorama" }
        let picture = element(for: image)
        guard !image.largest.url.hasPrefix("data:") else {
            return "<div class=\"\(classes)\" style=\"\(style)\"><span>\(picture)</span></div>"
        }
        let plain =
            page.place.hasRows
            ? image.files[0] : image.files.first { $0.width >= Self.plainWidth } ?? image.largest
        style += ";--near:url(\(url(of: plain)))"
        let id = cover == nil ? figure.link.map { " id=\"\($0)\"" } : nil
        let ownPage = page.imprint.url == nil ? nil : figure.link.map { $0 + ".html" }
        // Outside an album's rows, the link is no tab stop. A cover's caption links to the same place.
        let focus = cells.isEmpty ? " tabindex=\"-1\"" : ""
        let blank =
            "<source media=\"screen and (scripting: none)\" srcset=\"data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'/%3E\">"
        return """
            <div class="\(classes)"\(id ?? "") style="\(style)"><a href="\(cover?.url ?? ownPage ?? url(of: image.largest))"\(focus)>\
            <picture>\(blank)\(picture)</picture></a></div>
            """
    }

    private func element(for image: PageFigure.Image) -> String {
        let alt = cover?.title ?? caption.alt ?? page.plainAlt(at: index)
        let largest = image.largest
        var attributes = "alt=\"\(alt.forMarkup)\" width=\"\(largest.width)\" height=\"\(largest.height)\""
        if !largest.url.hasPrefix("data:") { attributes += " loading=\"lazy\" decoding=\"async\"" }
        if image.files.count > 1 {
            let paged = sizesInPage(ratio: image.ratio)
            let choices = image.srcset(wayUp: page.place.wayUp)
            attributes += " sizes=\"\(sizesInRows(of: image) ?? paged)\" srcset=\"\(choices)\""
            if !cells.isEmpty { attributes += " data-sizes=\"\(paged)\"" }
        }
        return "<img \(attributes) src=\"\(url(of: largest))\">"
    }

    private func sizesInPage(ratio: Double) -> String {
        func shownWidth(_ share: Double) -> String {
            "min(\((100 * share).text())vw, \((100 * share * ratio).text())vh)"
        }
        return "(min-resolution: 2.5dppx) \(shownWidth(Self.denseScreenShare)), \(shownWidth(1))"
    }

    /// The `sizes` attribute in rows, where a phone gets the smallest thumbnail, which is made for that. Nil
    /// for an only picture, which is about as large as in the paging view.
    private func sizesInRows(of image: PageFigure.Image) -> String? {
        guard page.place.hasRows, page.records.count > 1 else { return nil }
        // `grid.css` puts three covers in a row, and a wide picture reaches beyond its cover.
        let coverShare = max(image.ratio / GalleryPage.Cover.ratio, 1) / 3
        let shares = cover == nil ? cells.dropFirst().map(\.cell.share) : [coverShare, coverShare]
        let widths = shares.map { (94 * $0).text(0) }
        let phone = "\(image.files[0].width / 4)px"
        return
            "(max-width: 599px) \(phone), (max-height: 499px) \(phone), (max-width: 1099px) \(widths[0])vw, \(widths[1])vw"
    }
}
