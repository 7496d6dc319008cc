/// What stands behind one page.
struct PageLook: Equatable {
    let color: SRGBColor
    /// Nil if it is flat.
    var grid: AmbientGrid?

    /// Without a cell, it is the one color that stands for the page.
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

/// A page's way from one look to another. Times are in seconds.
struct PageFade: Equatable {
    private static let duration: Double = 0.35

    private(set) var origin: PageLook
    private(set) var target: PageLook
    private(set) var start: Double = -.infinity

    init(restingAt look: PageLook) {
        origin = look
        target = look
    }

    func isOver(at time: Double) -> Bool { time >= start + Self.duration }

    func color(ofCell cell: Int?, at time: Double, in space: BlendSpace) -> SRGBColor {
        guard !isOver(at: time) else { return target.color(ofCell: cell) }
        return origin.color(ofCell: cell).blended(
            with: target.color(ofCell: cell), fraction: progress(at: time), in: space)
    }

    /// Heads for `look` from whatever shows at `time`.
    mutating func turn(to look: PageLook, at time: Double, in space: BlendSpace) {
        guard look != target else { return }
        origin = origin.blended(with: target, fraction: progress(at: time), in: space)
        target = look
        start = time
    }

    private func progress(at time: Double) -> Double {
        isOver(at: time) ? 1 : Math.smoothStep((time - start) / Self.duration)
    }
}

/// The two pages in view at one moment, which is all that a frame is drawn from.
struct LiveFrame: Equatable {
    var page: PageFade
    var next: PageFade
    var fraction: Double = 0
    var space: BlendSpace = .srgb
    /// Infinite once the fades are over, so that frames at rest are equal.
    var time: Double = .infinity

    func color(ofCell cell: Int?) -> SRGBColor {
        page.color(ofCell: cell, at: time, in: space).blended(
            with: next.color(ofCell: cell, at: time, in: space), fraction: fraction, in: space)
    }
}
