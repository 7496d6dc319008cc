import GalleryColor

/// Color changes that may overlap in time. Each wipes over the ones before it.
public struct WipeStack: Hashable, Sendable {
    private struct Change: Hashable {
        let color: SRGBColor
        let wipe: Wipe
        let track: MotionTrack
    }

    /// With more changes than this under way, the oldest is finished early.
    public static let mostLayers: Int = 64

    private var base: SRGBColor
    private var changes: [Change] = []

    /// Creates a stack at rest.
    public init(color: SRGBColor) { base = color }

    /// Starts a change at a time in seconds. Changes that have finished by then become the base color.
    public mutating func change(
        to color: SRGBColor, at time: Double, wipe: Wipe = .leftToRight, duration: Double = 0.5,
        easing: Easing = .easeInOut
    ) {
        settle(at: time)
        if changes.count == Self.mostLayers { base = changes.removeFirst().color }
        changes.append(
            Change(
                color: color, wipe: wipe, track: MotionTrack(start: time, duration: duration, easing: easing))
        )
    }

    /// The base color and the unfinished changes, at a time no earlier than the start of the latest change.
    public func frame(at time: Double, in bounds: VectorRect) -> MotionFrame {
        var stack = self
        stack.settle(at: time)
        let layers = stack.changes.map {
            MotionFrame.Layer(
                $0.wipe.coveredArea(at: $0.track.progress(at: time), in: bounds), .fill($0.color))
        }
        return MotionFrame(bounds: bounds, background: stack.base, layers: layers)
    }

    /// A finished change hides all those before it, finished or not.
    private mutating func settle(at time: Double) {
        guard let last = changes.lastIndex(where: { time >= $0.track.end }) else { return }
        base = changes[last].color
        changes.removeFirst(last + 1)
    }
}
