/// The two pages in view at one moment, which is all that a frame is drawn from.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
struct LiveFrame: Equatable {
    let page: FadingPage
    let next: FadingPage
    let fraction: Double
    let space: BlendSpace
    /// The fade to these pages from what showed before a change such as a deletion.
    let crossfade: Fade?
    /// The frame's time. It is nil once the fades are over, so that frames at rest are equal.
    let time: Duration?

    /// The colors that this frame shows, as the starting point of a fade.
    var look: PageLook { PageLook(color: color(ofCell: nil), grid: AmbientGrid(colorOfCell: color)) }

    func color(ofCell cell: Int?) -> SRGBColor {
        func faded(_ target: SRGBColor, by fade: Fade?) -> SRGBColor {
            guard let fade, let time, !fade.isOver(at: time) else { return target }
            let origin = fade.origin.color(ofCell: cell)
            return origin.blended(with: target, fraction: fade.progress(at: time), in: space)
        }
        let first = faded(page.target.color(ofCell: cell), by: page.fade)
        let second = faded(next.target.color(ofCell: cell), by: next.fade)
        return faded(first.blended(with: second, fraction: fraction, in: space), by: crossfade)
    }
}

/// A timed transition from one `PageLook` to whatever replaces it.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
struct Fade: Equatable {
    private static let duration: Duration = .milliseconds(350)

    let origin: PageLook
    let start: Duration

    func isOver(at time: Duration) -> Bool { time >= start + Self.duration }

    func progress(at time: Duration) -> Double { Math.smoothStep((time - start) / Self.duration) }
}

/// A page's target look, and any fade toward it.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
struct FadingPage: Equatable {
    private(set) var target: PageLook
    private(set) var fade: Fade?

    init(restingAt look: PageLook) { target = look }

    func isFading(at time: Duration) -> Bool { fade?.isOver(at: time) == false }

    /// Starts a fade to `look` from whatever shows at `time`.
    mutating func turn(to look: PageLook, at time: Duration, in space: BlendSpace) {
        guard look != target else { return }
        let shown = fade.map { $0.origin.blended(with: target, fraction: $0.progress(at: time), in: space) }
        fade = Fade(origin: shown ?? target, start: time)
        target = look
    }
}
