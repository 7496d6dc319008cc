/// One page's background, called its look: a color and, in the ambient style, a grid of nine.
struct PageLook: Equatable {
    let color: SRGBColor
    /// Nil if the background is one flat color.
    var grid: AmbientGrid?

    /// The color of a grid cell, or the page's single color if `cell` or `grid` is nil.
    func color(ofCell cell: Int?) -> SRGBColor { cell.flatMap { grid?.colors[$0] } ?? color }

    func toned(_ tone: BackgroundTone?) -> PageLook {
        guard let tone else { return self }
        return PageLook(
            color: tone.applied(to: color),
            grid: grid.map { grid in AmbientGrid { tone.applied(to: grid.colors[$0]) } })
    }

    func blended(with other: PageLook, fraction: Double, in space: BlendSpace) -> PageLook {
        guard self != other, fraction < 1 else { return other }
        func mix(_ cell: Int?) -> SRGBColor {
            color(ofCell: cell).blended(with: other.color(ofCell: cell), fraction: fraction, in: space)
        }
        return PageLook(
            color: mix(nil), grid: grid == nil && other.grid == nil ? nil : AmbientGrid(colorOfCell: mix))
    }
}

extension PageLook {
    /// Reads only the fields that the style shows. Returns nil for a source with no color.
    init?(_ source: any BackgroundSource, style: GalleryStyle) {
        guard let average = source.averageColor else { return nil }
        color = style == .accent ? source.accent ?? average : average
        grid = style == .ambient ? source.ambient : nil
    }
}
