/// A background whose colors arrive late and fade in. It keeps no clock: a color follows from an offset and a time.
public struct FadingBackground: Hashable, Sendable {
    private struct Fade: Hashable {
        let origin: SRGBColor
        let start: Double
    }

    /// The pages as they are once every fade has ended, and the settings. A change made here shows at once.
    public var calculator: BackgroundCalculator
    /// How long a fade takes, in the unit of the times.
    public var duration: Double

    private var fades: [Int: Fade] = [:]

    /// Creates a background at rest. The default duration suits times in seconds.
    public init(_ calculator: BackgroundCalculator, duration: Double = 0.35) {
        self.calculator = calculator
        self.duration = duration
    }

    /// Gives a page a color, which fades in from what shows at `time`. A page out of range is passed over.
    public mutating func setColor(_ color: SRGBColor?, ofPage page: Int, at time: Double) {
        guard calculator.colors.indices.contains(page) else { return }
        let before = self
        calculator.colors[page] = color
        fades = fades.filter { progress(of: $0.value, at: time) < 1 }
        // Pages without a color borrow from their neighbors, so those change too.
        for page in calculator.colors.indices
        where calculator.color(ofPage: page) != before.calculator.color(ofPage: page) {
            fades[page] = Fade(origin: before.color(ofPage: page, at: time), start: time)
        }
    }

    /// The background color at a scroll offset and a time.
    public func color(at offset: Double, time: Double) -> SRGBColor {
        let position = calculator.position(at: offset)
        guard isFading(position.page, at: time) || isFading(position.next, at: time) else {
            return calculator.color(at: offset)
        }
        let next = color(ofPage: position.next, at: time)
        return color(ofPage: position.page, at: time).blended(
            with: next, fraction: position.fraction, in: calculator.space)
    }

    /// Whether any color is still on its way, so that the app must keep drawing.
    public func isFading(at time: Double) -> Bool { fades.keys.contains { isFading($0, at: time) } }

    private func isFading(_ page: Int, at time: Double) -> Bool {
        fades[page].map { progress(of: $0, at: time) < 1 } ?? false
    }

    private func color(ofPage page: Int, at time: Double) -> SRGBColor {
        let target = calculator.color(ofPage: page)
        guard let fade = fades[page] else { return target }
        return fade.origin.blended(with: target, fraction: progress(of: fade, at: time), in: calculator.space)
    }

    /// A time or a duration that makes no sense ends the fade, so that the true color shows.
    private func progress(of fade: Fade, at time: Double) -> Double {
        let share = (time - fade.start) / duration
        return duration > 0 && share.isFinite ? Math.smoothStep(share) : 1
    }
}
