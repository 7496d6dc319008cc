import GalleryColor

/// How the background changes from one page to the next.
///
/// ```swift
/// let bounds = VectorRect(width: 400, height: 800)
/// let frame = PageTransition.wipe(.circle).frame(at: calculator.position(at: 100), of: calculator, in: bounds)
/// ```
public enum PageTransition: Hashable, Sendable {
    /// The colors blend.
    case fade
    /// The next color covers the last.
    case wipe(Wipe)
    /// The next color grows cell by cell.
    case checkerboard(Checkerboard)

    /// The transition at `progress` from 0 to 1, as a clock would drive it. Only a fade uses `space`.
    public func frame(
        from old: SRGBColor, to new: SRGBColor, progress: Double, space: BlendSpace = .srgb,
        in bounds: VectorRect
    ) -> MotionFrame {
        let covered: VectorPath
        switch self {
        case .fade:
            return MotionFrame(
                bounds: bounds, background: old.blended(with: new, fraction: progress, in: space))
        case .wipe(let wipe): covered = wipe.coveredArea(at: progress, in: bounds)
        case .checkerboard(let grid): covered = grid.coveredArea(at: progress, in: bounds)
        }
        return MotionFrame(bounds: bounds, background: old, layers: [.init(covered, .fill(new))])
    }

    /// The transition at a gallery's position, as scrolling drives it.
    public func frame(at position: PagePosition, of calculator: BackgroundCalculator, in bounds: VectorRect)
        -> MotionFrame
    {
        frame(
            from: calculator.color(ofPage: position.page), to: calculator.color(ofPage: position.next),
            progress: position.fraction,
            space: calculator.space, in: bounds)
    }
}
