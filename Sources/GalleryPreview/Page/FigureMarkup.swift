import GalleryColor

/// The HTML of one page of a gallery.
struct FigureMarkup {
    /// Screens of 2.5 or more pixels to the point get two thirds of their pixels. The rest would double the
    /// transfer, for detail that cannot be seen at arm's length.
    private static let denseScreenShare: Double = 0.66
    /// A shadow sets a logo off from any background but one with less than this contrast to black.
    private static let darkContrast: Double = 3

    let figure: PageFigure
    let record: ImageRecord
    /// Counted from 1.
    let number: Int
    let captions: CaptionStyle
    let background: SRGBColor
    let grid: AmbientGrid?

    var html: String {
        var attributes = "id=\"page-\(number)\" data-color=\"\(background.hex)\""
        if let grid { attributes += " data-ambient=\"\(grid.colors.map(\.hex).joined(separator: " "))\"" }
        attributes += " style=\"--own:\(background.hex);--own-text:\(background.text.hex)\""
        return "<figure \(attributes)>\(caption)\(content)</figure>\n"
    }

    private var fileName: String { record.path.name.description }

    private var title: String? {
        let title = (record.title ?? figure.notes.title)?.oneLine
        return title?.isEmpty == false ? title : nil
    }

    private var alt: String {
        if let alt = record.alt { return alt.oneLine }
        return captions == .name ? fileName : figure.notes.alt ?? title ?? "Picture \(number)"
    }

    private var caption: String {
        // A caption that scrolls is a tab stop, but only that of the current page should be.
        let focus = number == 1 ? "" : " tabindex=\"-1\""
        switch captions {
        case .none:
            return ""
        case .title:
            return title.map { "<figcaption dir=\"auto\"\(focus)>\($0.forMarkup)</figcaption>" } ?? ""
        case .name:
            let hex = record.color?.hex
            let name = fileName == hex ? "" : "<b dir=\"auto\">\(fileName.forMarkup)</b> "
            let ending = record.status == .partial ? " · cut short" : ""
            return "<figcaption\(focus)>\(name)<span>\(hex ?? "no color")\(ending)</span></figcaption>"
        }
    }

    private var content: String {
        switch figure.content {
        case .image(let image): frame(around: image)
        case .note(let text): "<p><strong>This picture cannot be shown</strong>\(text.forMarkup)</p>"
        case .blank: ""
        }
    }

    private func frame(around image: PageFigure.Image) -> String {
        let ratio = Double(image.width) / Double(max(image.height, 1))
        let isCutout = image.isCutout || (record.coverage ?? 1) < 1
        var style = "--ratio:\(ratio.text(6))"
        if isCutout {
            style += background.contrast(with: .black) < Self.darkContrast ? ";--edge:#fff" : ";--edge:#000b"
        } else if let placeholder = image.placeholder ?? record.placeholder {
            style += ";--placeholder:url(\(placeholder))"
        }
        let classes = isCutout ? "frame cutout" : "frame"
        return "<div class=\"\(classes)\" style=\"\(style)\">\(element(for: image, ratio: ratio))</div>"
    }

    private func element(for image: PageFigure.Image, ratio: Double) -> String {
        var attributes = "alt=\"\(alt.forMarkup)\" width=\"\(image.width)\" height=\"\(image.height)\""
        if !image.source.hasPrefix("data:") { attributes += " loading=\"lazy\" decoding=\"async\"" }
        if image.choices.count > 1 {
            func shownWidth(_ share: Double) -> String {
                "min(\((100 * share).text())vw, \((100 * share * ratio).text())vh)"
            }
            let sizes = "(min-resolution: 2.5dppx) \(shownWidth(Self.denseScreenShare)), \(shownWidth(1))"
            let choices = image.choices.map { "\($0.url) \($0.width)w" }.joined(separator: ", ")
            attributes += " sizes=\"\(sizes)\" srcset=\"\(choices)\""
        }
        return "<img \(attributes) src=\"\(image.source)\">"
    }
}
